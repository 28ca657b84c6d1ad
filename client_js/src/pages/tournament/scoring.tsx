// What the figures in the standings mean.
import { t } from '@lingui/core/macro';
import { classes } from '../../ui/button';
import { signOf, toneOf } from './entrant';
import type { Tournament } from './follow';
import { explainSystem, resultName, type System, systemName } from './words';

export function tiebreakWords(id: string): { name: string; short: string; meaning: string } {
  const known: { [id: string]: ReturnType<typeof tiebreakWords> } = {
    buchholz: {
      name: t`Buchholz`,
      short: t({ message: 'Buch.', comment: 'Short for Buchholz.' }),
      meaning: t`The points of all your opponents.`,
    },
    sonneborn_berger: {
      name: t`Sonneborn-Berger`,
      short: t({ message: 'SB', comment: 'Short for Sonneborn-Berger.' }),
      meaning: t`The points of those you beat, and half the points of those you drew with.`,
    },
    brightwell: {
      name: t`Brightwell quotient`,
      short: t({ message: 'BQ', comment: 'Short for Brightwell quotient.' }),
      meaning: t`Your discs, plus 6 times your opponents’ points. A bye, or a game against someone who withdrew, counts as 32 discs plus 6 times your own points.`,
    },
    direct_encounter: {
      name: t`Direct encounter`,
      short: t({ message: 'DE', comment: 'Short for direct encounter.' }),
      meaning: t`Your points against those who are still level with you.`,
    },
    performance: {
      name: t`Performance`,
      short: t({ message: 'Perf.', comment: 'Short for performance.' }),
      meaning: t`The average of your opponents’ ratings, each with 500 added for a win or taken off for a loss. A guest counts as 1500.`,
    },
  };
  return known[id] ?? { name: id, short: id, meaning: '' };
}

export function pointsName(system: System): string {
  return system === 'knockout' ? t`Round reached` : t({ message: 'Points', context: 'tournament' });
}

function explainPoints(system: System): string {
  return {
    swiss: t`A win or a bye is 1 point, and a draw is ½.`,
    round_robin: t`A win is 1 point, and a draw is ½. A bye scores nothing.`,
    knockout: t`Players are ranked by the round that they reach. After three draws, the better seed goes on.`,
    arena: t`A win is 2 points, and a draw is 1. After two wins running, games count double until one is not won.`,
  }[system];
}

export function Scoring({ tournament: { system, standings } }: { tournament: Tournament }) {
  const tiebreaks = Object.keys(standings[0]?.tiebreaks ?? {}).map(tiebreakWords);
  return (
    <section class="tournament-card card stack scoring">
      <h2>{systemName(system)}</h2>
      <p>{explainSystem(system)}</p>
      <p>{explainPoints(system)}</p>
      {tiebreaks.length > 0 && (
        <>
          <p>{t`Ties are broken in this order:`}</p>
          <ol>
            {tiebreaks.map(({ name, short, meaning }) => (
              <li key={name}>
                <strong>
                  {name} ({short})
                </strong>
                <p class="soft">{meaning}</p>
              </li>
            ))}
          </ol>
        </>
      )}
      {system !== 'arena' && (
        <ul class="marks-key soft">
          {[...'U+-'].map((mark) => (
            <li key={mark}>
              <span class={classes('mark', toneOf(mark))}>{signOf(mark)}</span> {resultName(mark)}
            </li>
          ))}
        </ul>
      )}
      <p>{t`Whoever makes no first move in time forfeits, and after two forfeits running is withdrawn.`}</p>
    </section>
  );
}
