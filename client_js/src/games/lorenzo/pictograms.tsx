// Effects in icons alone, for the faces of cards. `words.ts` says the same in full.
import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import type { Cost, Goods, Rule, Trade } from '../../wire/lorenzo';
import { amounts, type Countable, type Effect } from './box';
import { Glyph, type GlyphName, Value } from './glyphs';
import { goodsText, signed } from './terms';

function Row({ children }: { children: ComponentChildren }) {
  return <span class="lz-row">{children}</span>;
}

function Word({ children }: { children: ComponentChildren }) {
  return <span class="lz-small-word">{children}</span>;
}

function Struck({ children }: { children: ComponentChildren }) {
  return <span class="lz-struck">{children}</span>;
}

/** A number whose sign stays on its left, whichever way the text runs. */
export function Figure({ children }: { children: ComponentChildren }) {
  return <span class="unmirrored">{children}</span>;
}

export function Amount({ count, of }: { count: number | string; of: GlyphName }) {
  return (
    <span class="lz-amount">
      <Figure>{count}</Figure>
      <Glyph name={of} />
    </span>
  );
}

export function Amounts({ goods, sign = '' }: { goods: Goods; sign?: string }) {
  return (
    <span class="lz-row" role="img" aria-label={goodsText(goods)}>
      {amounts(goods).map(([unit, count]) => (
        <Amount key={unit} count={sign + count} of={unit} />
      ))}
    </span>
  );
}

function Reductions({ options }: { options: Goods[] }) {
  return options.map((goods, at) => (
    <Row key={at}>
      {at > 0 && '/'}
      <Amounts goods={goods} sign="−" />
    </Row>
  ));
}

function Per({ every, of }: { every: number; of: Countable }) {
  const count = every > 1 ? every : '';
  return (
    <>
      <Word>{t({ message: 'per', context: 'lorenzo pictogram' })}</Word>
      {of === 'resources' ? (
        <Word>{t({ message: 'resource', context: 'lorenzo pictogram' })}</Word>
      ) : of === 'building_materials' ? (
        <span class="lz-amount">
          <Glyph name="wood" />
          <Glyph name="stone" />
          <Word>{t({ message: 'in', context: 'lorenzo pictogram' })}</Word>
          <Glyph name="building" />
        </span>
      ) : (
        <Amount count={count} of={of} />
      )}
    </>
  );
}

export function TradePicture({ trade }: { trade: Trade }) {
  return (
    <span class="lz-amount lz-trade">
      <Amounts goods={trade.pay} />
      <Glyph name="arrow" />
      <Pictogram effect={trade.get} />
    </span>
  );
}

export function Costs({ costs }: { costs: Cost[] }) {
  return costs.map(({ pay, hold }, at) => (
    <Row key={pay}>
      {at > 0 && <Word>{t({ message: 'or', context: 'lorenzo' })}</Word>}
      <Amounts goods={pay} />
      {hold && (
        <Word>{t({ message: `of ${{ held: hold.mp ?? 0 }}`, context: 'lorenzo pictogram' })}</Word>
      )}
    </Row>
  ));
}

const RULES: Record<Rule['name'], [GlyphName | null, () => string]> = {
  no_floor_bonus: ['tower', () => t({ message: 'no floor bonus', context: 'lorenzo pictogram' })],
  enter_occupied: [null, () => t({ message: 'enter taken spaces', context: 'lorenzo pictogram' })],
  no_tower_fee: ['tower', () => t({ message: 'no fee', context: 'lorenzo pictogram' })],
  no_territory_requirement: [
    'territory',
    () => t({ message: 'no military needed', context: 'lorenzo pictogram' }),
  ],
  double_immediate: ['now', () => t({ message: 'resources × 2', context: 'lorenzo pictogram' })],
  no_market: ['market', () => t({ message: 'no market', context: 'lorenzo pictogram' })],
  skip_first_turn: [null, () => t({ message: 'first turn last', context: 'lorenzo pictogram' })],
};

function picture(effect: Effect): ComponentChildren {
  switch (effect.type) {
    case 'gain':
      return <Amounts goods={effect.goods} />;
    case 'gain_per':
      return (
        <>
          <Amounts goods={effect.goods} />
          <Per {...effect} />
        </>
      );
    case 'privileges':
      return <Amount count={effect.count} of="privilege" />;
    case 'exchange':
      return (
        <span class="lz-trades">
          {effect.trades.map((trade, at) => (
            <Row key={trade}>
              {at > 0 && <Word>{t({ message: 'or', context: 'lorenzo' })}</Word>}
              <TradePicture trade={trade} />
            </Row>
          ))}
        </span>
      );
    case 'buy':
      return <Glyph name="card" />;
    case 'extra_card':
      return (
        <>
          <Amount count="+" of={effect.kind ?? 'card'} />
          <Value value={effect.value} />
          {amounts(effect.discount).length > 0 && <Amounts goods={effect.discount} sign="−" />}
        </>
      );
    case 'extra_work':
      return (
        <>
          <Amount count="+" of={effect.area} />
          <Value value={effect.value} />
        </>
      );
    case 'favour':
    case 'fix_dice':
      return (
        <>
          <Word>
            {effect.type === 'favour'
              ? t({ message: 'one member', context: 'lorenzo pictogram' })
              : t({ message: 'coloured members', context: 'lorenzo pictogram' })}
          </Word>
          <Value value={effect.value} />
        </>
      );
    case 'copy':
      return (
        <>
          <Word>{t({ message: 'copy', context: 'lorenzo pictogram' })}</Word>
          <Glyph name="leader" />
        </>
      );
    case 'boost':
      return (
        <>
          {effect.target === 'coloured' || effect.target === 'neutral' ? (
            <Word>
              {effect.target === 'coloured'
                ? t({ message: 'coloured', context: 'lorenzo pictogram' })
                : t({ message: 'neutral', context: 'lorenzo pictogram' })}
            </Word>
          ) : (
            <Glyph name={effect.target} />
          )}
          <Figure>{signed(effect.amount)}</Figure>
        </>
      );
    case 'discount':
      return (
        <>
          {!effect.kind && <Glyph name="card" />}
          <Reductions options={effect.options} />
        </>
      );
    case 'gain_less':
      return (
        <>
          <Word>{t({ message: 'gains', context: 'lorenzo pictogram' })}</Word>
          <Reductions options={effect.options} />
        </>
      );
    case 'servant_rate':
      return (
        <>
          <Amount count={effect.servants} of="servant" />
          <Word>{t({ message: 'for', context: 'lorenzo pictogram' })}</Word>
          <Figure>+1</Figure>
        </>
      );
    case 'support_bonus':
      return (
        <>
          <Word>{t({ message: 'support', context: 'lorenzo pictogram' })}</Word>
          <Amount count={signed(effect.vp)} of="vp" />
        </>
      );
    case 'rule': {
      const [glyph, words] = RULES[effect.name];
      return (
        <>
          {glyph && <Glyph name={glyph} />}
          <Word>{words()}</Word>
        </>
      );
    }
    case 'final_points':
      return <Amount count={effect.vp} of="vp" />;
    case 'no_final_points':
      return (
        <>
          <Glyph name={effect.kind} />
          <Struck>
            <Glyph name="vp" />
          </Struck>
        </>
      );
    case 'final_loss':
      return (
        <>
          <Amount count="−1" of="vp" />
          <Per {...effect} />
        </>
      );
  }
}

export function Pictogram({ effect }: { effect: Effect }) {
  return <Row>{picture(effect)}</Row>;
}

export function Pictograms({ effects = [] }: { effects?: Effect[] }) {
  // Keyed by place: an icon that is replaced during a press loses the click.
  return effects.map((effect, at) => <Pictogram key={at} effect={effect} />);
}
