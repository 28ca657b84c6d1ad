import { useLayoutEffect, useState } from 'preact/hooks';
import type { BoardProps } from '../module';

/** Sends moves one at a time, since fingers may be quicker than the link. */
export function useMoveQueue(
  table: Pick<BoardProps<unknown, unknown>, 'canMove' | 'pending' | 'play'>,
  open: boolean,
) {
  const [queue, setQueue] = useState<string[]>([]);
  useLayoutEffect(() => {
    const [first] = queue;
    if (first === undefined || (open && !table.canMove)) return;
    if (open) table.play(first);
    setQueue((now) => (open ? now.slice(1) : []));
  }, [queue, table.canMove, open]);
  return {
    unconfirmed: table.pending === null ? queue : [table.pending, ...queue],
    send: (move: string) => setQueue((now) => [...now, move]),
  };
}
