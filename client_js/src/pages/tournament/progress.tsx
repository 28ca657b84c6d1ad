// What everyone is waiting for.
import { plural, t } from '@lingui/core/macro';
import { dateAndTime, sentences } from '../../i18n/formats';
import { type Tournament, useCountdown } from './follow';
import { countdown, nameOf, stageOf } from './words';
import './progress.css';

interface Words {
  headline: string;
  detail: string;
  /** The moment that is counted down to. */
  until?: number | null;
}

function ending({ ending, ends }: Tournament): Words {
  const headline = ending === 'cancelled' ? t`Cancelled` : t`The tournament is over`;
  if (ending === 'no_pairing')
    return { headline, detail: t`It ended early, as no further round could be paired.` };
  if (ending === 'too_few')
    return { headline, detail: t`It ended early, as too few players were left.` };
  return { headline, detail: ends ? dateAndTime(ends) : '' };
}

function progressWords(tournament: Tournament): Words {
  const { waiting_for, status, starts, running, held, next_round, ends } = tournament;
  const [round, name] = [tournament.round + 1, nameOf(tournament.director)];
  const games = plural(running, {
    one: '# game is being played.',
    other: '# games are being played.',
  });
  switch (waiting_for) {
    case null:
      return ending(tournament);
    case 'start':
      return { headline: t`Starts soon`, detail: dateAndTime(starts ?? 0), until: starts };
    case 'director':
      return status === 'waiting'
        ? { headline: t`Open for entries`, detail: t`Waiting for ${name} to start it.` }
        : {
            headline: stageOf(tournament),
            detail: t`Waiting for ${name} to start round ${round}.`,
          };
    case 'pause':
      return {
        headline: t`Break`,
        detail: t`Round ${round} starts when the time is up.`,
        until: next_round,
      };
    case 'pairing':
      return { headline: t`Round ${round}`, detail: t`The players are being paired…` };
    case 'games':
      return {
        headline: stageOf(tournament),
        detail: sentences(games, held && t`The next round is on hold.`),
      };
    case 'end':
      return { headline: stageOf(tournament), detail: games, until: ends };
  }
}

export function Progress({ tournament }: { tournament: Tournament }) {
  const { headline, detail, until = null } = progressWords(tournament);
  const left = useCountdown(tournament, until);
  const isFarOff = tournament.waiting_for === 'start' && (left ?? 0) > 3_600_000;
  return (
    <div class="tournament-progress">
      <div>
        <h2 aria-live="polite">{isFarOff ? t`Open for entries` : headline}</h2>
        <p class="soft">{detail}</p>
      </div>
      {left !== null && (
        <span class="countdown" role="timer" aria-label={t`Time left`} translate={false}>
          {countdown(left)}
        </span>
      )}
    </div>
  );
}
