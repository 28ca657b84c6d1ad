import { signal } from '@preact/signals';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Connection } from './connection';
import { Room } from './room';

/** A socket whose far end is played by the test, on injected time. */
class Socket {
  static all: Socket[] = [];
  sent = [];
  constructor() {
    Socket.all.push(this);
  }
  send(frame) {
    this.sent.push(JSON.parse(frame));
  }
  close() {}
  async tell(...messages) {
    for (const message of messages) this.onmessage?.({ data: JSON.stringify(message) });
    await vi.advanceTimersByTimeAsync(0);
  }
  async welcome(token = 'secret') {
    this.onopen();
    await this.tell({ type: 'welcome', player: 'ada', token, now: 1e6 });
  }
  answer(fields = {}) {
    return this.tell({ type: 'ok', id: this.sent.at(-1).id, ...fields });
  }
}

const latest = () => Socket.all.at(-1);
const state = (version, seq) => ({
  type: 'state',
  room: 'r',
  version,
  to_move: [0],
  seats: [{ player: 'ada', seq }],
});

let connection: Connection;
let down: boolean;
const name = signal('');

beforeEach(async () => {
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', Socket);
  Socket.all = [];
  down = false;
  name.value = '';
  connection = new Connection('ws://parlour', { token: signal(''), name }, async () => down);
  await latest().welcome();
});
afterEach(() => vi.clearAllTimers());

async function seated(onRefusedMove = () => {}) {
  const room = Room.open(connection, 'r', onRefusedMove);
  await latest().tell(state(5, 2));
  await latest().answer();
  await latest().answer();
  expect(latest().sent.map(({ type }) => type)).toEqual(['hello', 'watch', 'join']);
  return room;
}

/** With a move queued, both go out at once. */
async function answerWatchAndJoin() {
  const asked = latest().sent.slice(-2);
  expect(asked.map(({ type }) => type)).toEqual(['watch', 'join']);
  await latest().tell(...asked.map(({ id }) => ({ type: 'ok', id })));
}

test('a ban ends the attempts, until the browser has another token', async () => {
  const token = signal('');
  const banned = new Connection('ws://parlour', { token, name }, async () => false);
  await latest().welcome();
  const socket = latest();
  socket.onclose({ code: 1008, reason: 'banned' });
  await vi.advanceTimersByTimeAsync(3000);
  expect([banned.dismissal.value, latest()]).toEqual(['banned', socket]);
  token.value = 'another';
  await vi.advanceTimersByTimeAsync(500);
  await latest().welcome('another');
  expect([banned.dismissal.value, banned.link.value]).toEqual([null, 'up']);
});

async function changeNode() {
  latest().onclose({ code: 1012 });
  await vi.advanceTimersByTimeAsync(400);
  await latest().welcome();
}

test.each([0, 2000, 3999, 4000])('a link that dies after %i ms is down within 10 s', async (ms) => {
  await vi.advanceTimersByTimeAsync(ms);
  await latest().answer();
  expect(connection.link.value).toBe('up');
  await vi.advanceTimersByTimeAsync(10_000);
  expect(connection.link.value).toBe('down');
});

test('a tab that wakes to a dead socket has a new one within 3 s', async () => {
  connection.check();
  await vi.advanceTimersByTimeAsync(3000);
  expect(Socket.all).toHaveLength(2);
});

test('a link that answers its pings is kept', async () => {
  for (let ping = 0; ping < 10; ping++) {
    await vi.advanceTimersByTimeAsync(4000);
    await latest().answer();
  }
  expect(Socket.all).toHaveLength(1);
});

test('it keeps trying through a long outage, and returns as the same player', async () => {
  for (let attempt = 1; attempt < 30; attempt++) {
    latest().onclose({ code: 1006 });
    await vi.advanceTimersByTimeAsync(4000);
    expect(Socket.all).toHaveLength(attempt + 1);
  }
  await latest().welcome();
  expect(latest().sent[0].token).toBe('secret');
  expect(connection.link.value).toBe('up');
});

test('service time holds through a slow answer, and follows an outage back', async () => {
  await vi.advanceTimersByTimeAsync(7000);
  await latest().answer({ now: 1e6 + 4010 });
  expect(connection.time.now()).toBe(1e6 + 7000);
  await vi.advanceTimersByTimeAsync(1000);
  await latest().answer({ now: 1e6 + 500 });
  expect(connection.time.now()).toBe(1e6 + 500);
});

test('a frame over 64 KiB is refused unsent, counting bytes', async () => {
  const request = connection.request({ type: 'say', room: 'r', text: 'é'.repeat(33_000) });
  await expect(request).rejects.toThrow('64 KiB');
  expect(latest().sent).toHaveLength(1);
});

test('a move is resent with its old seq until the store is back', async () => {
  const room = await seated();
  room.play('3');
  room.play('4');
  await latest().tell({ type: 'error', code: 'unavailable', id: latest().sent.at(-1).id });
  await vi.advanceTimersByTimeAsync(1000);
  await changeNode();
  await latest().tell(state(5, 2));
  await answerWatchAndJoin();
  const moves = Socket.all.flatMap(({ sent }) => sent).filter(({ type }) => type === 'move');
  expect(moves.map(({ seq, move }) => [seq, move])).toEqual(Array(3).fill([2, '3']));
  await latest().tell(state(6, 3));
  expect(room.pending.value).toBeNull();
});

test.each([
  ['stale', 0],
  ['illegal_move', 1],
])('a move refused as %s is dropped, with %i complaints', async (code, complaints) => {
  const complain = vi.fn();
  const room = await seated(complain);
  room.play('3');
  await latest().tell({ type: 'error', code, id: latest().sent.at(-1).id });
  expect(room.pending.value).toBeNull();
  expect(complain).toHaveBeenCalledTimes(complaints);
});

test('an older state is believed only as the first on a new socket', async () => {
  const room = await seated();
  await latest().tell(state(4, 1));
  expect(room.state.value.version).toBe(5);
  await changeNode();
  await latest().tell(state(3, 1));
  expect([room.state.value.version, room.setbacks.value]).toEqual([3, 1]);
});

test('another position at the same ply is a setback, and the same one is not', async () => {
  const room = await seated();
  await changeNode();
  await latest().tell(state(5, 2));
  expect(room.setbacks.value).toBe(0);
  await changeNode();
  await latest().tell({ ...state(5, 2), view: 'another' });
  expect(room.setbacks.value).toBe(1);
});

test('chat lines that come late or twice are shown once, in order, until they are hidden', async () => {
  const room = await seated();
  const chat = (...numbers) => ({
    type: 'chat',
    room: 'r',
    lines: numbers.map((number) => ({ number })),
  });
  await latest().tell(chat(3), chat(1, 3), chat(2));
  expect(room.chat.value.map(({ number }) => number)).toEqual([1, 2, 3]);
  await latest().tell({ ...chat(), hidden: [2] }, chat(2));
  expect(room.chat.value.map(({ number }) => number)).toEqual([1, 3]);
});

test.each([300, 2000, 60_000])('a game is back within a second of a %i ms outage', async (ms) => {
  await seated();
  down = true;
  for (let time = 0; time < ms; time += 50) {
    latest().onclose?.({ code: 1006 });
    await vi.advanceTimersByTimeAsync(50);
  }
  latest().onclose?.({ code: 1006 });
  const failed = Socket.all.length;
  expect(failed).toBeLessThan(7);
  down = false;
  await vi.advanceTimersByTimeAsync(700);
  expect(Socket.all).toHaveLength(failed + 1);
});

test('service time stands still without a link', async () => {
  latest().onclose({ code: 1006 });
  await vi.advanceTimersByTimeAsync(3000);
  expect(connection.time.now()).toBe(1e6);
  await latest().welcome();
  await vi.advanceTimersByTimeAsync(500);
  expect(connection.time.now()).toBe(1e6 + 500);
});

test('a queued move is delivered after its page was left, and the room is left then', async () => {
  const room = await seated();
  latest().onclose({ code: 1006 });
  room.play('3');
  room.close();
  await vi.advanceTimersByTimeAsync(400);
  await latest().welcome();
  await answerWatchAndJoin();
  await latest().answer();
  expect(latest().sent.map(({ type }) => type)).toEqual([
    'hello',
    'watch',
    'join',
    'move',
    'leave',
  ]);
});

test('a new name is sent once, ahead of what would carry it', async () => {
  name.value = 'Bo';
  for (const text of ['Hi', 'there']) void connection.request({ type: 'say', room: 'r', text });
  expect(latest().sent.map(({ type }) => type)).toEqual(['hello', 'rename', 'say', 'say']);
});

test('a name that is changed offline goes with the next hello', async () => {
  latest().onclose({ code: 1006 });
  name.value = 'Bo';
  await vi.advanceTimersByTimeAsync(5000);
  await latest().welcome();
  expect(latest().sent[0]).toMatchObject({ type: 'hello', name: 'Bo' });
});
