import { type Foresee, sow, sum } from '../kalah/events';

const STORES = [6, 13];

export const foreseeOware: Foresee = (ring, pit) => {
  const { event, after, last } = sow(ring, pit, [...STORES, pit]);
  const first = pit < 7 ? 7 : 0;
  const pits: number[] = [];
  for (let at = last; at >= first && at < first + 6 && [2, 3].includes(after[at] ?? 0); at--) {
    pits.push(at);
  }
  const stones = sum(pits.map((at) => after[at]));
  if (!stones) return [event];
  const all = stones === sum(after.slice(first, first + 6));
  return [event, all ? { type: 'grand_slam', pits } : { type: 'capture', pits, stones }];
};
