// A solo game's time: the room's own, less the spells in which the player could not play.
// Times count from the first move, in milliseconds, so a device's wrong clock changes nothing.

export interface Watch {
  ply: number;
  /** The length of the spells that are over. */
  idle: number;
  /** When the present spell began. */
  stoppedAt: number | null;
  paused: boolean;
  /** The present spell is time away from the page. */
  away?: boolean;
  hints: number;
  /** False if this browser missed the start, as in a game that was played on from a record. */
  whole: boolean;
  restarted: boolean;
}

export function stop(watch: Watch, now: number): Watch {
  return { ...watch, stoppedAt: watch.stoppedAt ?? now };
}

export function run(watch: Watch, now: number): Watch {
  const idle = watch.idle + Math.max(0, now - (watch.stoppedAt ?? now));
  return { ...watch, idle, stoppedAt: null, paused: false, away: false };
}

export function reading(watch: Watch, now: number): number {
  return (watch.stoppedAt ?? now) - watch.idle;
}

/** The watch once the game stands at `ply`, by a move at `movedAt`. */
export function follow(
  watch: Watch | undefined,
  ply: number,
  movedAt: number,
  stuck: boolean,
): Watch {
  if (watch?.ply === ply) return watch;
  const fresh = { ply, idle: 0, stoppedAt: null, paused: false, hints: 0, whole: ply === 0 };
  const restarted = !!watch && ply < watch.ply;
  const next = watch && !restarted ? { ...run(watch, movedAt), ply } : { ...fresh, restarted };
  return stuck ? stop(next, movedAt) : next;
}
