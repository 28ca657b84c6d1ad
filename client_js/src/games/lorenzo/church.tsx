// The faith track, and the three excommunications that threaten.
import { t } from '@lingui/core/macro';
import { sentences } from '../../i18n/formats';
import { listed } from '../../pages/words';
import { classes } from '../../ui/button';
import { isolated } from '../../ui/names';
import { BOX, excommunication, SIDES } from './box';
import { Inspectable } from './details';
import { ExcommunicationSheet } from './faces';
import { Glyph } from './glyphs';
import { Amount, Pictogram } from './pictograms';
import { useTable } from './table';
import { counted, numeral, series } from './terms';
import { effectText } from './words';

export function Token({ seat }: { seat: number }) {
  const { initials } = useTable();
  return (
    <span class="lz-token" style={{ background: SIDES[seat]?.colour }} aria-hidden="true">
      {initials[seat]}
    </span>
  );
}

function Threat({ id }: { id: string }) {
  const { view, names } = useTable();
  const tile = excommunication(id);
  const needed = BOX.faith_needed[tile.period - 1] ?? 0;
  const struck = view.families.flatMap((each, seat) =>
    each.excommunications?.includes(id) ? seat : [],
  );
  const [points, round] = [counted(needed, 'fp'), 2 * tile.period];
  const victims = listed(struck.map((seat) => names[seat] ?? ''));
  const terms = sentences(
    t`To escape it, have ${points} after round ${round}.`,
    victims && t`It has struck ${victims}.`,
  );
  const current = Math.max(1, Math.ceil(view.round / 2)) === tile.period;
  return (
    <Inspectable
      class={classes('lz-threat reading', current && 'current')}
      label={sentences(
        t`Excommunication of period ${{ period: tile.period }}.`,
        effectText(tile.effect),
        terms,
      )}
      title={t`The Church`}
      content={<ExcommunicationSheet tile={tile}>{terms}</ExcommunicationSheet>}
    >
      <span class="lz-threat-head">
        {numeral(tile.period)}
        <Amount count={needed} of="fp" />
        <span class="lz-tokens">
          {struck.map((seat) => (
            <Token key={seat} seat={seat} />
          ))}
        </span>
      </span>
      <Pictogram effect={tile.effect} />
    </Inspectable>
  );
}

export function Church() {
  const { view, names } = useTable();
  const faith = view.families.map(({ goods }) => goods.fp ?? 0);
  const needed = BOX.faith_needed[Math.max(0, Math.ceil(view.round / 2) - 1)] ?? 0;
  const standing = series(faith.map((points, seat) => `${isolated(names[seat] ?? '')} ${points}`));
  return (
    <section class="lz-church" aria-label={t({ message: 'Church', context: 'lorenzo' })}>
      {view.threats.map((id) => (
        <Threat key={id} id={id} />
      ))}
      <div
        class="lz-track"
        role="img"
        aria-label={t`Faith: ${standing}. The next report asks for ${needed}.`}
      >
        <span class="lz-step key">
          <Glyph name="fp" />
          <Glyph name="vp" />
        </span>
        {BOX.faith_points.map((points, step) => (
          <span key={points} class={classes('lz-step', step === needed && 'needed')}>
            <strong>{step}</strong>
            <span class="lz-tokens">
              {faith.map((at, seat) => at === step && <Token key={SIDES[seat]} seat={seat} />)}
            </span>
            <span>{points}</span>
          </span>
        ))}
      </div>
    </section>
  );
}
