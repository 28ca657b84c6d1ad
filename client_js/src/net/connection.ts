import { t } from '@lingui/core/macro';
import { type Signal, signal } from '@preact/signals';
import type { Message, Ok, Request } from '../wire/protocol';
import { Refused } from './http';
import { wordRefusal } from './refusals';
import { ServiceTime } from './service-time';

const MAX_FRAME = 64 * 1024;
// Together, these two show a silently dead link within 10 s.
const PING_EVERY = 4000;
const ANSWER_WITHIN = 4500;
/** A tab that wakes has most likely lost its socket, and shows an old board meanwhile. */
const ANSWER_ON_WAKING = 2000;
const CONNECT_WITHIN = 6000;
const LONGEST_RETRY = 4000;
const LONGEST_RETRY_IN_A_GAME = 600;
/** Browsers hold new sockets back for seconds once many have failed, so HTTP then asks first. */
const SOCKETS_BEFORE_PROBING = 4;
/** The requests that put the player's name on something. */
const SIGNED = [
  'create',
  'join',
  'seek',
  'say',
  'register',
  'create_tournament',
  'join_tournament',
];
/** Close codes of a node that is going away, while another is ready. */
const RESTARTING = [1001, 1012];

/** The server's reasons for having nothing more to do with a token. */
const DISMISSALS = ['signed_out', 'banned'] as const;

interface Identity {
  token: Signal<string>;
  name: Signal<string>;
  /** Looks for a token that is kept elsewhere. Fails if it can't tell whether there is one. */
  recall?(): Promise<void>;
}

interface Waiter {
  resolve(ok: Ok): void;
  reject(error: Refused): void;
}

export const disconnected = () =>
  new Refused('disconnected', () => t`No connection to the server just now.`);

/** One socket that says hello, notices when it is dead, and comes back by itself. */
export class Connection {
  readonly link = signal<'connecting' | 'up' | 'down'>('connecting');
  readonly player = signal<string | null>(null);
  /** While it is set, only `check` or another token brings a new attempt. */
  readonly dismissal = signal<(typeof DISMISSALS)[number] | null>(null);
  readonly time = new ServiceTime();

  private socket?: WebSocket;
  private readonly listeners = new Set<(message: Message) => void>();
  private readonly waiters = new Map<number, Waiter>();
  private lastId = 0;
  private failures = 0;
  private games = 0;
  private isMember = false;
  private hello = { at: 0, token: '', name: '' };
  /** Runs out when an answer is overdue. */
  private deadline?: number;
  /** The next ping, or while there is no socket the next attempt. */
  private next?: number;

  constructor(
    private readonly url: string,
    private readonly identity: Identity,
    /** True only when the server is surely still down. */
    private readonly isDown: () => Promise<boolean>,
  ) {
    this.connect();
    // Another tab or a private link may change who this browser is.
    identity.token.subscribe((token) => {
      const hasAnswer = this.link.peek() === 'up' || this.dismissal.peek();
      if (!hasAnswer || token === this.hello.token) return;
      this.dismissal.value = null;
      this.drop(true);
    });
  }

  listen(listener: (message: Message) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Runs `greet` on the present socket, if there is one, and on every later one. */
  onEverySocket(greet: () => void): () => void {
    if (this.link.peek() === 'up') greet();
    return this.listen((message) => message.type === 'welcome' && greet());
  }

  /** Retries a lost link more than once a second, until the answer is called. */
  hurry(): () => void {
    this.games++;
    return () => void this.games--;
  }

  /** Sends at most once. Without a link it waits a moment for one. */
  async request(request: Request): Promise<Ok> {
    const id = ++this.lastId;
    const frame = JSON.stringify({ ...request, id });
    if (new TextEncoder().encode(frame).length > MAX_FRAME) {
      throw new Refused('too_large', () => t`That is too large to send: the limit is 64 KiB.`);
    }
    if (this.link.peek() !== 'up') await this.welcomed();
    if (SIGNED.includes(request.type)) this.sendName();
    return new Promise((resolve, reject) => {
      this.waiters.set(id, { resolve, reject });
      this.socket?.send(frame);
    });
  }

  /** Ends something that a lost socket has ended anyway, so neither link nor answer matters. */
  cancel(request: Request): void {
    if (this.link.peek() === 'up') this.request(request).catch(() => {});
  }

  /** Tests the link now, or retries now: for when the tab wakes or the network returns. */
  check(): void {
    if (this.link.peek() === 'up') this.ping(ANSWER_ON_WAKING);
    else if (!this.socket) this.connect();
  }

  /** Tells the server of a name that has changed since it last heard one. A member's is stored there. */
  private sendName(): void {
    const { hello } = this;
    const [before, name] = [hello.name, this.identity.name.peek()];
    if (name === before || this.isMember) return;
    hello.name = name;
    this.request({ type: 'rename', name }).catch(() => {
      hello.name = before;
    });
  }

  private welcomed(): Promise<void> {
    return new Promise((resolve, reject) => {
      const stop = this.onEverySocket(() => {
        stop();
        resolve();
      });
      setTimeout(() => {
        stop();
        reject(disconnected());
      }, CONNECT_WITHIN);
    });
  }

  private connect(): void {
    clearTimeout(this.next);
    const socket = new WebSocket(this.url);
    this.socket = socket;
    this.deadline = setTimeout(() => this.drop(), CONNECT_WITHIN);
    socket.onopen = () => this.opened(socket);
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => this.end(reason, RESTARTING.includes(code));
  }

  /** A hello without a token makes a new player, who would take the place of one not yet recalled. */
  private opened(socket: WebSocket): void {
    const { token, recall } = this.identity;
    if (token.peek() || !recall) {
      this.sayHello();
      return;
    }
    recall().then(
      () => this.socket === socket && this.sayHello(),
      () => this.socket === socket && this.drop(),
    );
  }

  private sayHello(): void {
    const [token, name] = [this.identity.token.peek(), this.identity.name.peek()];
    this.hello = { at: performance.now(), token, name };
    this.socket?.send(JSON.stringify({ type: 'hello', token: token || null, name: name || null }));
  }

  private receive(message: Message): void {
    if (message.type === 'welcome') {
      // Two new tabs may be given a token each. The one that was stored first counts.
      if (this.identity.token.peek() !== this.hello.token) {
        this.drop(true);
        return;
      }
      this.hello.token = message.token;
      this.identity.token.value = message.token;
      this.time.sync(message.now, this.hello.at);
      this.failures = 0;
      this.isMember = !!message.member;
      this.dismissal.value = null;
      this.player.value = message.player;
      this.link.value = 'up';
      this.next = setTimeout(() => this.ping(), PING_EVERY);
    } else if (this.link.peek() !== 'up') {
      if (message.type === 'error') this.helloRefused(message.code);
      return;
    }
    clearTimeout(this.deadline);
    this.deadline = undefined;
    if (message.type === 'member') this.isMember = true;
    if (message.type === 'ok' || message.type === 'error') this.settle(message);
    for (const listener of [...this.listeners]) listener(message);
  }

  /** A damaged name or token in storage must not lock its owner out for good. */
  private helloRefused(code: string): void {
    if (code === 'bad_message') this.identity[this.hello.name ? 'name' : 'token'].value = '';
    this.end(code);
  }

  /** Drops the socket, and makes no other if the server's `reason` is against this token. */
  private end(reason: string, retryAtOnce = false): void {
    this.drop(retryAtOnce);
    const dismissal = DISMISSALS.find((known) => known === reason);
    if (!dismissal || this.identity.token.peek() !== this.hello.token) return;
    clearTimeout(this.next);
    this.failures = 0;
    this.dismissal.value = dismissal;
  }

  private async settle(answer: Extract<Message, { type: 'ok' | 'error' }>): Promise<void> {
    const id = answer.id ?? 0;
    const waiter = this.waiters.get(id);
    this.waiters.delete(id);
    if (answer.type === 'ok') waiter?.resolve(answer);
    else
      waiter?.reject(
        new Refused(answer.code, await wordRefusal(answer), answer.retry_after ?? undefined),
      );
  }

  private ping(answerWithin = ANSWER_WITHIN): void {
    clearTimeout(this.next);
    this.next = setTimeout(() => this.ping(), PING_EVERY);
    this.deadline ??= setTimeout(() => this.drop(), answerWithin);
    const askedAt = performance.now();
    this.request({ type: 'ping' }).then(
      ({ now }) => typeof now === 'number' && this.time.sync(now, askedAt),
      () => {},
    );
  }

  private drop(retryAtOnce = false): void {
    if (this.socket) {
      // A dead socket may take minutes to close, and must not be heard from meanwhile.
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = undefined;
    clearTimeout(this.next);
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.time.freeze();
    this.link.value = 'down';
    for (const waiter of this.waiters.values()) waiter.reject(disconnected());
    this.waiters.clear();
    this.retryLater(retryAtOnce);
  }

  private retryLater(atOnce = false): void {
    const longest = this.games ? LONGEST_RETRY_IN_A_GAME : LONGEST_RETRY;
    const backoff = Math.min(longest, 400 * 2 ** this.failures);
    // The jitter keeps all the clients of a node from landing on the next one together.
    const share = atOnce && !this.failures ? Math.random() : 0.5 + Math.random() / 2;
    this.failures++;
    this.next = setTimeout(() => void this.retry(), backoff * share);
  }

  private async retry(): Promise<void> {
    const timer = this.next;
    const down = this.failures > SOCKETS_BEFORE_PROBING && (await this.isDown());
    // `check` may have begun another attempt meanwhile.
    if (this.socket || timer !== this.next) return;
    if (down) this.retryLater();
    else this.connect();
  }
}
