import { expect, test, vi } from 'vitest';
import { Refused } from './http';
import { Timeline } from './timeline';

vi.useFakeTimers();

const move = (move) => ({ seat: 0, move, events: [] });
const replay = (...moves) => ({
  options: {},
  steps: [null, ...moves].map((text, ply) => ({ ply, last: text && move(text) })),
});
const texts = (timeline) => [...timeline.moves.value].sort().map(([, { move }]) => move);

function setUp() {
  const asked = [];
  const load = (query) => new Promise((resolve, reject) => asked.push({ query, resolve, reject }));
  return { asked, timeline: new Timeline(load) };
}

test('only a gap in the moves causes a fetch, and one’s own secret move is kept', async () => {
  const { asked, timeline } = setUp();
  timeline.reach(0, null);
  asked[0].resolve(replay());
  await vi.advanceTimersByTimeAsync(0);
  timeline.reach(1, move('mine'));
  expect(asked).toHaveLength(1);
  timeline.reach(3, move('c'));
  asked[1].resolve(replay('?', 'b', 'c'));
  await vi.advanceTimersByTimeAsync(0);
  expect(texts(timeline)).toEqual(['mine', 'b', 'c']);
});

test('an answer from before a takeback is ignored', async () => {
  const { asked, timeline } = setUp();
  timeline.reach(3, move('c'));
  timeline.forget();
  timeline.reach(3, move('z'));
  asked[0].resolve(replay('a', 'b', 'c'));
  asked[1].resolve(replay('a', 'y', 'z'));
  await vi.advanceTimersByTimeAsync(0);
  expect(texts(timeline)).toEqual(['a', 'y', 'z']);
});

test('a fetch is repeated after an outage, but not after a refusal', async () => {
  const { asked, timeline } = setUp();
  timeline.reach(2, null);
  asked[0].reject(new Refused('disconnected', 'Away.'));
  await vi.advanceTimersByTimeAsync(5000);
  asked[1].reject(new Refused('bad_record', 'Broken.'));
  await vi.advanceTimersByTimeAsync(60_000);
  expect([asked.length, timeline.problem.value?.message]).toEqual([2, 'Broken.']);
});

test('positions are those of the seat asked for last', async () => {
  const { asked, timeline } = setUp();
  timeline.plies.value = 1;
  timeline.want(1, 0);
  timeline.want(1, 1);
  asked[1].resolve(replay('a'));
  asked[0].resolve(replay('a'));
  await vi.advanceTimersByTimeAsync(5000);
  expect(asked.map(({ query }) => query.slice(-6))).toEqual(['seat=0', 'seat=1']);
  expect(timeline.steps.value.get(1).seat).toBe(1);
});
