// A move as a run of scenes, in which every stone keeps its identity.
import type { Sound } from '../../ui/sound';
import type { Move } from '../module';
import { type Event, sum } from './events';

export interface Scene {
  /** The stones in each place, by number. */
  bowls: number[][];
  /** The stones still to be sown, held over the place `at`. */
  hand: number[];
  at: number;
  /** The move, once its sowing is over and what came of it may be shown. */
  shown: Move<Event> | null;
  /** Milliseconds for the stones to arrive, and until the next scene. */
  glide: number;
  wait: number;
  sound?: Sound;
}

const SOWING_MS = 2000;

/** A still scene that matches `ring`, with as few stones as possible changing places. */
export function still(ring: number[], before: number[][] = [], shown: Scene['shown'] = null) {
  const total = sum(ring);
  const from = before.flat().length === total ? before : [];
  const kept = ring.map((count, place) => from[place]?.slice(0, count) ?? []);
  const settled = new Set(kept.flat());
  const loose = [...Array(total).keys()].filter((stone) => !settled.has(stone));
  const bowls = kept.map((own, place) => [
    ...own,
    ...loose.splice(0, (ring[place] ?? 0) - own.length),
  ]);
  return { bowls, hand: [], at: 0, shown, glide: 0, wait: 0 } satisfies Scene;
}

export function stage(before: number[][], move: Move<Event>): Scene[] {
  const bowls = before.map((stones) => [...stones]);
  const half = bowls.length / 2;
  const scenes: Scene[] = [];
  let hand: number[] = [];
  const take = (place: number) => bowls[place]?.splice(0) ?? [];
  const gather = (places: number[], seat: number) =>
    bowls[seat * half + half - 1]?.push(...places.flatMap(take));
  const show = (glide: number, wait: number, rest: Partial<Scene> = {}) => {
    const now = bowls.map((stones) => [...stones]);
    scenes.push({ bowls: now, hand: [...hand], at: 0, shown: move, glide, wait, ...rest });
  };

  for (const event of move.events) {
    if (event.type === 'sow') {
      const step = Math.min(190, SOWING_MS / event.path.length);
      hand = take(event.pit);
      show(130, 130, { at: event.pit, shown: null });
      for (const at of event.path) {
        bowls[at]?.push(...hand.splice(0, 1));
        show(step * 1.3, step, { at, shown: null, sound: 'stone' });
      }
      show(0, 0);
    } else if (event.type === 'capture') {
      show(0, 480);
      gather(event.pits, move.seat);
      show(480, 480, { sound: 'capture' });
    } else if (event.type === 'again') {
      show(0, 200, { sound: 'good' });
    } else if (event.type === 'sweep' && sum(event.stones)) {
      show(0, 400);
      for (const seat of [0, 1]) {
        const row = Array.from({ length: half - 1 }, (_, pit) => seat * half + pit);
        gather(row, seat);
      }
      show(650, 650, { sound: 'stone' });
    }
  }
  return scenes;
}
