import { plural, t } from '@lingui/core/macro';
import { useEffect } from 'preact/hooks';
import { useTimeUntil } from '../../app/countdown';
import { connection } from '../../net/session';
import { classes } from '../../ui/button';
import { announce } from '../../ui/notices';
import { playSound } from '../../ui/sound';
import type { ClockFrame } from '../../wire/protocol';
import { timeLeft } from '../words';

/** The page's idea of service time may be off by nearly this much. */
const SLACK = 1000;

/** After a failure of the server's, a clock stands still until its player is back. */
export function isHeld({ flag_at, left }: ClockFrame, seat: number): boolean {
  const flagAt = flag_at[seat];
  return flagAt != null && flagAt - connection.time.now() > (left[seat] ?? 0) + SLACK;
}

/** From here up the time is in words, which run as the page does. */
const DAY = 86_400_000;

interface Props {
  clock: ClockFrame;
  seat: number;
  name: string;
  mine: boolean;
}

export function Clock({ clock, seat, name, mine }: Props) {
  const running = useTimeUntil(clock.flag_at[seat]);
  const banked = clock.left[seat] ?? 0;
  const left = Math.min(running ?? banked, banked);
  const held = isHeld(clock, seat);
  const little = Math.min(30_000, ((clock.initial ?? Infinity) * 1000) / 6);
  const low = left < little;
  useEffect(() => {
    if (!low || !mine || running === null) return;
    playSound('hurry');
    announce(
      plural(
        { seconds: Math.round(left / 1000) },
        { one: '# second left.', other: '# seconds left.' },
      ),
    );
  }, [low]);
  return (
    <span
      class={classes(
        'clock',
        mine && 'mine',
        left < DAY && 'unmirrored',
        running !== null && (held ? 'held' : 'running'),
        low && !held && (running !== null || !left) && 'low',
      )}
      role="timer"
      translate={false}
      aria-label={held ? t`${name}’s clock, held` : t`${name}’s clock`}
    >
      {timeLeft(left)}
    </span>
  );
}
