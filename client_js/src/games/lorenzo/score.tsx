import { t } from '@lingui/core/macro';
import { Icon } from '../../ui/icon';
import type { Final, Tally } from '../../wire/lorenzo';
import { excommunication } from './box';
import { Token } from './church';
import { itemised } from './gains';
import { Glyph, type GlyphName } from './glyphs';
import { Skyline } from './skyline';
import { useTable } from './table';
import { heading } from './terms';
import { effectText } from './words';

const LINES: [keyof Tally, GlyphName, () => string][] = [
  ['track', 'vp', () => t`Points from play`],
  ['territories', 'territory', () => heading('territory')],
  ['characters', 'character', () => heading('character')],
  ['ventures', 'venture', () => heading('venture')],
  ['military', 'mp', () => t`Military strength`],
  ['resources', 'coin', () => t({ message: 'Resources', context: 'lorenzo' })],
  [
    'excommunication',
    'excommunication',
    () => t({ message: 'Excommunication', context: 'lorenzo' }),
  ],
];

export function ScoreSheet({ final }: { final: Final }) {
  const { names, view } = useTable();
  const { ranking } = final;
  const tallies = view.families.map((family, seat) =>
    itemised(family, final.tallies[seat] as Tally),
  );
  const tile = excommunication(view.threats.at(-1) ?? '');
  const struck = view.families.some((family) => family.excommunications?.includes(tile.id));
  const seats = [...new Set([...ranking, ...tallies.keys()])];
  const cells = (line: keyof Tally) =>
    seats.map((seat) => (
      <td key={seat} class="unmirrored">
        {String(tallies[seat]?.[line]).replace('-', '−')}
      </td>
    ));
  const [first, second] = ranking.map((seat) => tallies[seat]?.total);
  return (
    <section class="lz-scroll reading">
      <h2>{t({ message: 'Final score', context: 'lorenzo' })}</h2>
      <table class="lz-score">
        <thead>
          <tr>
            <td />
            {seats.map((seat) => (
              <th key={seat} scope="col">
                {seat === ranking[0] && <Icon name="trophy" />} <Token seat={seat} />{' '}
                <bdi>{names[seat]}</bdi>
                {!ranking.includes(seat) && t({ message: '(left)', context: 'lorenzo' })}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {LINES.map(([line, glyph, title]) => (
            <tr key={line}>
              <th scope="row">
                <Glyph name={glyph} /> {title()}
              </th>
              {cells(line)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{t({ message: 'Total', context: 'lorenzo' })}</th>
            {cells('total')}
          </tr>
        </tfoot>
      </table>
      {struck && (
        <p>{t`The last excommunication reads: “${{ penalty: effectText(tile.effect) }}”`}</p>
      )}
      {first === second && <p>{t`The tie goes to the player who is earlier in the turn order.`}</p>}
      <Skyline />
    </section>
  );
}
