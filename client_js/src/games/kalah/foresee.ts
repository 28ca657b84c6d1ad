import type { Options } from '../../wire/kalah';
import { type Foresee, sow } from './events';

export function foreseeKalah(capture: Options['capture'] = 'always'): Foresee {
  return (ring, pit) => {
    const half = ring.length / 2;
    const first = pit < half ? 0 : half;
    const store = first + half - 1;
    const { event, after, last } = sow(ring, pit, [(store + half) % ring.length]);
    if (last === store) return [event, { type: 'again' }];

    const facing = ring.length - 2 - last;
    const prize = after[facing] ?? 0;
    const alone = after[last] === 1 && last >= first && last < store;
    if (!alone || capture === 'never' || (capture === 'nonempty' && !prize)) return [event];
    return [event, { type: 'capture', pits: [last, facing], stones: prize + 1 }];
  };
}
