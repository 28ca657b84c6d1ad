import { Icon } from '../../ui/icon';
import type { Final, Tally } from '../../wire/lorenzo';
import { excommunication } from './box';
import { Token } from './church';
import { itemised } from './gains';
import { Glyph, type GlyphName } from './glyphs';
import { Skyline } from './skyline';
import { useTable } from './table';
import { effectText } from './words';

const LINES: [keyof Tally, GlyphName, string][] = [
  ['track', 'vp', 'Points from play'],
  ['territories', 'territory', 'Territories'],
  ['characters', 'character', 'Characters'],
  ['ventures', 'venture', 'Ventures'],
  ['military', 'mp', 'Military strength'],
  ['resources', 'coin', 'Resources'],
  ['excommunication', 'excommunication', 'Excommunication'],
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
    seats.map((seat) => <td key={seat}>{String(tallies[seat]?.[line]).replace('-', '−')}</td>);
  const [first, second] = ranking.map((seat) => tallies[seat]?.total);
  return (
    <section class="lz-scroll">
      <h2>Final score</h2>
      <table class="lz-score">
        <thead>
          <tr>
            <td />
            {seats.map((seat) => (
              <th key={seat} scope="col">
                {seat === ranking[0] && <Icon name="trophy" />} <Token seat={seat} />{' '}
                <bdi>{names[seat]}</bdi>
                {!ranking.includes(seat) && ' (left)'}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {LINES.map(([line, glyph, title]) => (
            <tr key={line}>
              <th scope="row">
                <Glyph name={glyph} /> {title}
              </th>
              {cells(line)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            {cells('total')}
          </tr>
        </tfoot>
      </table>
      {struck && <p>The last excommunication reads: “{effectText(tile.effect)}”</p>}
      {first === second && <p>The tie goes to the player who is earlier in the turn order.</p>}
      <Skyline />
    </section>
  );
}
