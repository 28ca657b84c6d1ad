// What the page, the wall and the lists say of a tournament.
import { plural, t } from '@lingui/core/macro';
import { formatDuration } from '../../i18n/formats';
import { isolated, shownName } from '../../ui/names';
import type { ListedTournament, Person, Standing } from '../../wire/protocol';
import { clockName } from '../words';

export type Summary = Omit<ListedTournament, 'entered'>;
export type System = Summary['system'];

/** What follows a name that an earlier entrant has too. */
export function namesakeMark({ namesake }: Pick<Person, 'namesake'>): string {
  return namesake ? ` (${namesake})` : '';
}

export function nameOf(who: Person): string {
  return isolated(shownName(who.name)) + namesakeMark(who);
}

export function systemName(system: System): string {
  return {
    swiss: t({ message: 'Swiss', context: 'tournament' }),
    round_robin: t({ message: 'Round robin', context: 'tournament' }),
    knockout: t({ message: 'Knockout', context: 'tournament' }),
    arena: t({ message: 'Arena', context: 'tournament' }),
  }[system];
}

export function explainSystem(system: System): string {
  return {
    swiss: t`Each round pairs players with like scores. Nobody is put out, and no two meet twice.`,
    round_robin: t`Everyone plays everyone.`,
    knockout: t`The winner goes on, and the loser is out. A draw is replayed.`,
    arena: t`Whoever is free plays again at once, until the time is up.`,
  }[system];
}

export function playerCount(count: number): string {
  return plural(count, { one: '# player', other: '# players' });
}

function lengthOf({ minutes, rounds, system }: Summary): string | null {
  if (minutes)
    return formatDuration(minutes % 1440 ? { minute: minutes } : { day: minutes / 1440 });
  if (!rounds || system === 'knockout') return null;
  return plural(rounds, { one: '# round', other: '# rounds' });
}

/** Such as "Reversi · Swiss · 5 rounds · 5+3". */
export function termsOf(tournament: Summary, gameName: string): string {
  const { system, clock, rated } = tournament;
  return [
    gameName,
    systemName(system),
    lengthOf(tournament),
    clockName(clock),
    rated && t({ message: 'Rated', context: 'tournament' }),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function roundName({ system, rounds }: Summary, round: number): string {
  const toGo = system === 'knockout' && rounds ? rounds - round : -1;
  return [t`Final`, t`Semi-finals`, t`Quarter-finals`][toGo] ?? t`Round ${round}`;
}

/** The latest round. */
export function stageOf(tournament: Summary): string {
  const { system, round, rounds } = tournament;
  if (!round || !rounds) return t`Under way`;
  return system === 'knockout' ? roundName(tournament, round) : t`Round ${round} of ${rounds}`;
}

/** For a letter of a standing's `results`. */
export function resultName(mark: string): string {
  const names: { [mark: string]: string } = {
    '1': t({ message: 'Win', context: 'in a tournament' }),
    '=': t({ message: 'Draw', context: 'in a tournament' }),
    '0': t({ message: 'Loss', context: 'in a tournament' }),
    '+': t`Win by forfeit`,
    '-': t`Loss by forfeit`,
    U: t({ message: 'Bye', context: 'in a tournament' }),
  };
  return names[mark] ?? t`In play`;
}

export function absenceOf({ withdrawn }: Standing): string | null {
  if (!withdrawn) return null;
  return withdrawn === 'removed'
    ? t({ message: 'removed', context: 'under a name' })
    : t({ message: 'withdrawn', context: 'under a name' });
}

/** Rounds up, so that it ends with the wait. */
export function countdown(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number) => String(part).padStart(2, '0');
  if (hours >= 24) return formatDuration({ day: Math.floor(hours / 24), hour: hours % 24 }, true);
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
