import { useEffect, useState } from 'preact/hooks';
import { connection } from '../net/session';

/** Milliseconds until a moment of service time, drawn afresh whenever the shown digits change. */
export function useTimeUntil(moment: number | null | undefined): number | null {
  const [, redraw] = useState({});
  const left = moment == null ? null : Math.max(0, moment - connection.time.now());
  useEffect(() => {
    if (left === null) return;
    // It goes on at zero, since an outage can give time back.
    const tick = left > 0 && left < 10_500 ? 100 : 1000;
    const timer = setTimeout(() => redraw({}), left % tick || tick);
    return () => clearTimeout(timer);
  });
  return left;
}
