// The faith track, and the three excommunications that threaten.
import { listed } from '../../pages/words';
import { classes } from '../../ui/button';
import { BOX, excommunication, SIDES } from './box';
import { Inspectable } from './details';
import { ExcommunicationSheet } from './faces';
import { Glyph } from './glyphs';
import { Amount, Pictogram } from './pictograms';
import { useTable } from './table';
import { counted, effectText, PERIODS } from './words';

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
  const terms = `To escape it, have ${counted(needed, 'fp')} after round ${2 * tile.period}.`;
  const victims = struck.length
    ? ` It has struck ${listed(struck.map((seat) => names[seat] ?? ''))}.`
    : '';
  const current = Math.max(1, Math.ceil(view.round / 2)) === tile.period;
  return (
    <Inspectable
      class={classes('lz-threat', current && 'current')}
      label={`Excommunication of period ${tile.period}. ${effectText(tile.effect)} ${terms}${victims}`}
      title="The Church"
      content={
        <ExcommunicationSheet tile={tile}>
          {terms}
          {victims}
        </ExcommunicationSheet>
      }
    >
      <span class="lz-threat-head">
        {PERIODS[tile.period]}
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
  const needed = BOX.faith_needed[Math.max(0, Math.ceil(view.round / 2) - 1)];
  const standing = faith.map((points, seat) => `${names[seat]} ${points}`).join(', ');
  return (
    <section class="lz-church" aria-label="Church">
      {view.threats.map((id) => (
        <Threat key={id} id={id} />
      ))}
      <div
        class="lz-track"
        role="img"
        aria-label={`Faith: ${standing}. The next report asks for ${needed}.`}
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
