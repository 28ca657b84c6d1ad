// What Kalah and Oware have in common on the wire.
import type { Event as KalahEvent, Sow, View } from '../../wire/kalah';
import type { Event as OwareEvent } from '../../wire/oware';

export type Event = KalahEvent | OwareEvent;

/** What sowing from a place would do, short of ending the game. */
export type Foresee = (ring: number[], place: number) => Event[];

export function ringOf({ pits, stores }: View): number[] {
  return [...pits[0], stores[0], ...pits[1], stores[1]];
}

export function findEvent<Type extends Event['type']>(events: Event[], type: Type) {
  return events.find((event): event is Extract<Event, { type: Type }> => event.type === type);
}

/** Sows a copy of the ring, passing over the places in `skipped`. */
export function sow(ring: number[], pit: number, skipped: number[]) {
  const after = ring.with(pit, 0);
  const event: Sow = { type: 'sow', pit, path: [] };
  let last = pit;
  while (event.path.length < (ring[pit] ?? 0)) {
    last = (last + 1) % ring.length;
    if (skipped.includes(last)) continue;
    after[last] = (after[last] ?? 0) + 1;
    event.path.push(last);
  }
  return { event, after, last };
}

export function sum(numbers: (number | undefined)[]): number {
  return numbers.reduce<number>((total, number) => total + (number ?? 0), 0);
}
