// The round, the dice and the turn order.
import { t } from '@lingui/core/macro';
import { isolated } from '../../ui/names';
import { MEMBERS, ROUNDS } from './box';
import { Token } from './church';
import { Die } from './glyphs';
import { useTable } from './table';
import { periodName, series, valuesText } from './terms';
import { captioned } from './words';

function Order({ label, seats }: { label: string; seats: number[] }) {
  const { names } = useTable();
  const players = series(seats.map((seat) => isolated(names[seat] ?? '')));
  return (
    <div class="lz-order" role="img" aria-label={captioned(label, players)} title={players}>
      <span class="lz-when">{label}</span>
      <span>
        {seats.map((seat) => (
          <Token key={seat} seat={seat} />
        ))}
      </span>
    </div>
  );
}

export function Status() {
  const { round, dice, order, next_order, phase } = useTable().view;
  const rolled = MEMBERS.slice(0, dice.length).map((member, at) => ({
    member,
    value: dice[at] ?? 0,
  }));
  return (
    <div class="lz-status reading">
      <div class="lz-order">
        <span class="lz-when">{round ? periodName(Math.ceil(round / 2)) : t`Florence`}</span>
        <strong>
          {round
            ? t({ message: `Round ${round} of ${{ rounds: ROUNDS }}`, context: 'lorenzo' })
            : t({ message: 'Setting up', context: 'lorenzo' })}
        </strong>
      </div>
      {round > 0 && (
        <div
          key={round}
          class="lz-dice"
          role="img"
          aria-label={t`Dice: ${{ values: valuesText(rolled.map(({ member, value }) => [member, value])) }}`}
        >
          {rolled.map((die) => (
            <Die key={die.member} {...die} />
          ))}
        </div>
      )}
      <Order label={t({ message: 'Order', context: 'lorenzo' })} seats={order} />
      {round > 0 && phase !== 'over' && (
        <Order label={t({ message: 'Next', context: 'lorenzo' })} seats={next_order} />
      )}
    </div>
  );
}
