import { t } from '@lingui/core/macro';
import { batch, computed, signal } from '@preact/signals';
import { Problem } from '../i18n/problem';
import type { Chat, ChatLine, Message, Ok, Presence, Request, StateFrame } from '../wire/protocol';
import type { Connection } from './connection';
import { Refused } from './http';
import { loadUnsent, type PendingMove, saveUnsent } from './unsent';

const MAX_CHAT_LINES = 200;

export type Without<Union, Key extends string> = Union extends unknown ? Omit<Union, Key> : never;
export type RoomRequest = Without<Extract<Request, { room: string }>, 'room'>;

/** Rooms whose page was left while a move was on its way. */
const lingering = new Map<string, Room>();

/** One room as this browser knows it, kept true across reconnects. */
export class Room {
  readonly state = signal<StateFrame | null>(null);
  readonly presence = signal<Presence | null>(null);
  readonly chat = signal<ChatLine[]>([]);
  readonly pending = signal<PendingMove | null>(null);
  /** Why the room can't be shown. */
  readonly problem = signal<Error | null>(null);
  /** Counts the times that the store came back without a move that had been shown. */
  readonly setbacks = signal(0);
  /** Counts the times that the viewer took their seat back from the computer. */
  readonly returns = signal(0);

  readonly mySeats = computed(() => {
    const me = this.connection.player.value;
    return (this.state.value?.seats ?? []).flatMap((seat, at) => (seat?.player === me ? at : []));
  });

  /** The viewer's seat, or on a shared screen the seat to move. */
  readonly seat = computed(() => {
    const [state, mine] = [this.state.value, this.mySeats.value];
    return state?.viewer ?? mine.find((seat) => state?.to_move.includes(seat)) ?? mine[0] ?? null;
  });

  /** A line may come again after it was hidden. */
  private readonly hiddenLines = new Set<number>();
  private newSocket = true;
  private closed = false;
  private readonly stops: (() => void)[];

  /** A room that still lingers is taken up again, with its move. */
  static open(connection: Connection, id: string, onRefusedMove: (error: Refused) => void): Room {
    const room = lingering.get(id) ?? new Room(connection, id, onRefusedMove);
    lingering.delete(id);
    return room;
  }

  private constructor(
    private readonly connection: Connection,
    readonly id: string,
    private readonly onRefusedMove: (error: Refused) => void,
  ) {
    this.pending.value = loadUnsent(id);
    this.stops = [
      this.pending.subscribe((pending) => {
        saveUnsent(id, pending);
        if (!pending && lingering.delete(id)) this.close();
      }),
      connection.hurry(),
      connection.listen((message) => this.receive(message)),
      connection.onEverySocket(() => void this.subscribe()),
    ];
  }

  /** Leaves the room, but not before a pending move has been delivered. */
  close(): void {
    if (this.pending.peek() && !this.problem.peek()) {
      lingering.set(this.id, this);
      return;
    }
    this.closed = true;
    for (const stop of this.stops) stop();
    this.connection.cancel({ type: 'leave', room: this.id });
  }

  send(request: RoomRequest): Promise<Ok> {
    return this.connection.request({ ...request, room: this.id });
  }

  play(move: string): void {
    const seat = this.seat.peek();
    const seq = seat === null ? undefined : this.state.peek()?.seats[seat]?.seq;
    if (seat === null || seq === undefined || this.pending.peek()) return;
    this.pending.value = { seat, seq, move };
    // Without a link, the next socket sends it.
    if (this.connection.link.peek() === 'up') void this.sendPending();
  }

  private async subscribe(): Promise<void> {
    this.newSocket = true;
    try {
      // Watching first shows a stand-in, whom a `join` ends. The server takes requests in order,
      // so a move that is waiting need not lose a round trip to it.
      const watched = this.insist({ type: 'watch' });
      const hurried = this.mySeats.peek().length && this.pending.peek();
      if (!hurried) await watched;
      // A `join` would take a free seat, also one that was given up or taken away before play.
      const seated = this.mySeats.peek().length && this.state.peek()?.status !== 'waiting';
      await Promise.all([watched, seated && this.insist({ type: 'join' })]);
      this.problem.value = null;
      await this.sendPending();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === 'disconnected') return;
      this.problem.value = error;
      if (lingering.delete(this.id)) this.close();
    }
  }

  private async sendPending(): Promise<void> {
    const pending = this.pending.peek();
    if (!pending) return;
    try {
      await this.insist({ type: 'move', ...pending });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === 'disconnected') return;
      // `stale` means that the move is in already, or that another tab was quicker.
      if (error.code !== 'stale') this.onRefusedMove(error);
    }
    if (this.pending.peek() === pending) this.pending.value = null;
  }

  /** Only for requests that are safe to repeat. */
  private async insist(request: RoomRequest): Promise<void> {
    while (!this.closed) {
      try {
        await this.send(request);
        return;
      } catch (error) {
        // After a lost link, it is for the next socket to begin again.
        if (!(error instanceof Refused && error.passing) || error.code === 'disconnected')
          throw error;
        await new Promise((resolve) => setTimeout(resolve, 1000 * (error.retryAfter ?? 1)));
      }
    }
  }

  private receive(message: Message): void {
    if (!('room' in message) || message.room !== this.id) return;
    if (message.type === 'state') this.update(message);
    else if (message.type === 'presence') this.presence.value = message;
    else if (message.type === 'gone')
      this.problem.value = new Problem(() => t`It has expired or been deleted.`);
    else if (message.type === 'chat') this.hear(message);
  }

  private hear({ lines, hidden = [] }: Chat): void {
    for (const number of hidden) this.hiddenLines.add(number);
    const known = new Map([...this.chat.peek(), ...lines].map((line) => [line.number, line]));
    const shown = [...known.values()].filter(({ number }) => !this.hiddenLines.has(number));
    this.chat.value = shown.sort((a, b) => a.number - b.number).slice(-MAX_CHAT_LINES);
  }

  private update(state: StateFrame): void {
    const known = this.state.peek();
    const older = state.version < (known?.version ?? 0);
    if (older && !this.newSocket) return;
    // A store that lost a move may since have taken another in its place.
    const forked =
      this.newSocket &&
      known !== null &&
      state.ply === known.ply &&
      state.status === known.status &&
      JSON.stringify(state.view) !== JSON.stringify(known.view);
    this.newSocket = false;
    const pending = this.pending.peek();
    const back = this.mySeats.peek().some((at) => known?.seats[at]?.bot && !state.seats[at]?.bot);
    batch(() => {
      if (back) this.returns.value++;
      if (older || forked) this.setbacks.value++;
      if (pending && state.seats[pending.seat]?.seq !== pending.seq) this.pending.value = null;
      this.state.value = state;
    });
  }
}
