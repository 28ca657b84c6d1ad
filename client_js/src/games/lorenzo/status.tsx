// The round, the dice and the turn order.
import { isolated } from '../../ui/names';
import { MEMBERS, ROUNDS } from './box';
import { Token } from './church';
import { Die } from './glyphs';
import { useTable } from './table';
import { PERIODS } from './words';

function Order({ label, seats }: { label: string; seats: number[] }) {
  const { names } = useTable();
  const players = seats.map((seat) => isolated(names[seat] ?? '')).join(', ');
  return (
    <div class="lz-order" role="img" aria-label={`${label}: ${players}`} title={players}>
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
    <div class="lz-status">
      <div class="lz-order">
        <span class="lz-when">
          {round ? `Period ${PERIODS[Math.ceil(round / 2)]}` : 'Florence'}
        </span>
        <strong>{round ? `Round ${round} of ${ROUNDS}` : 'Setting up'}</strong>
      </div>
      {round > 0 && (
        <div
          key={round}
          class="lz-dice"
          role="img"
          aria-label={`Dice: ${rolled.map(({ member, value }) => `${member} ${value}`).join(', ')}`}
        >
          {rolled.map((die) => (
            <Die key={die.member} {...die} />
          ))}
        </div>
      )}
      <Order label="Order" seats={order} />
      {round > 0 && phase !== 'over' && <Order label="Next" seats={next_order} />}
    </div>
  );
}
