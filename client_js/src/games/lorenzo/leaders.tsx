// The viewer's own leaders, with what can be done with each.
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import type { FamilyView } from '../../wire/lorenzo';
import { BOX, leader } from './box';
import { LeaderSheet } from './faces';
import { type Popup, useTable } from './table';

const ACTIONS = [
  ['play', 'Play'],
  ['activate', 'Use now'],
  ['discard', 'Discard for a privilege'],
] as const;

/** The first name, unless it tells too little. */
export function shortName(id: string): string {
  const [first = '', ...rest] = leader(id).name.split(' ');
  const shared = BOX.leaders.filter(({ name }) => name.startsWith(`${first} `)).length > 1;
  return shared || first === 'Santa' ? (rest.at(-1) ?? first) : first;
}

/** A copy shows its original's ability under its own name. */
export function played(family: FamilyView, id: string) {
  const original = family.copy?.[0] === id ? leader(family.copy[1]) : null;
  const shown = original
    ? { ...original, name: leader(id).name, needs: leader(id).needs }
    : leader(id);
  const state = family.used?.includes(id) ? 'Used this round' : 'Played';
  return { leader: shown, note: original ? `${state}, as ${shortName(original.id)}` : state };
}

function Actions({ id }: { id: string }) {
  const { legal, play } = useTable();
  const guard = useInputGuard();
  const question = {
    title: `Discard ${leader(id).name}?`,
    text: 'You get a council privilege, and lose this leader for good.',
    action: 'Discard',
  };
  return ACTIONS.map(([verb, label]) => {
    const move = `${verb} ${id.toLowerCase()}`;
    return (
      legal.includes(move) && (
        <Button
          key={verb}
          small
          kind={verb === 'discard' ? undefined : 'primary'}
          data-move={move}
          onClick={async () => (verb !== 'discard' || (await confirm(question))) && play(move)}
          {...guard}
        >
          {label}
          <span class="sr-only">: {leader(id).name}</span>
        </Button>
      )
    );
  });
}

function OwnLeaders() {
  const { view, own } = useTable();
  if (!own) return null;
  return (
    <div class="stack">
      <div class="lz-sheets">
        {own.leaders?.map((id) => (
          <LeaderSheet key={id} {...played(own, id)}>
            <Actions id={id} />
          </LeaderSheet>
        ))}
        {view.hand?.map((id) => (
          <LeaderSheet key={id} leader={leader(id)} owner={own} note="In hand">
            <Actions id={id} />
          </LeaderSheet>
        ))}
      </div>
      <p class="soft small">
        Leaders act in your own turn, before or after you place. Playing or discarding one shows it
        to everyone, so it can’t be undone.
      </p>
    </div>
  );
}

export const OWN_LEADERS: Popup = { title: 'Your leaders', wide: true, content: <OwnLeaders /> };
