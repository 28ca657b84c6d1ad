import { t } from '@lingui/core/macro';
import { formatNumber } from '../../i18n/formats';
import { Button } from '../../ui/button';
import { loadAnalysis } from '../analysis/open';
import { colourOf } from '../table/plate';
import { accuracyOf } from './accuracy';
import type { Reviewed } from './entry';
import { termsOf, type Verdict } from './words';

/** How well each side played, and the way to their mistakes as puzzles. */
export function Summary({
  game,
  names,
  me,
  loadRecord,
  verdicts,
}: Reviewed & { verdicts: Verdict[] }) {
  function retry(seat: number) {
    const name = names[seat] ?? '';
    const mistakes = verdicts
      .filter((verdict) => verdict.seat === seat && verdict.grade)
      .map(({ ply, move, best }) => ({ ply, move, best }));
    const ply = mistakes[0]?.ply;
    if (ply === undefined) return null;
    const open = () => loadAnalysis(loadRecord, { ply, mistakes });
    return (
      <Button key={seat} small icon="restart" onClick={open}>
        {seat === me ? t`Try my mistakes again` : t`Try ${name}’s mistakes`}
      </Button>
    );
  }
  return (
    <div class="review-summary small">
      <table>
        <thead class="soft">
          <tr>
            <td />
            <th scope="col">{t`Accuracy`}</th>
            <th scope="col">{t`Total loss`}</th>
          </tr>
        </thead>
        <tbody>
          {names.map((name, seat) => {
            const played = accuracyOf(verdicts, seat);
            return (
              played && (
                <tr key={seat}>
                  <th scope="row">
                    <span class="move-seat" style={{ background: colourOf(game, seat) }} />
                    <bdi translate={false}>{name}</bdi>
                  </th>
                  <td>{formatNumber(played.accuracy, { style: 'percent' })}</td>
                  <td>{termsOf(game, names).margin(Math.round(played.loss))}</td>
                </tr>
              )
            );
          })}
        </tbody>
      </table>
      {(me === null ? [0, 1] : [me]).map(retry)}
    </div>
  );
}
