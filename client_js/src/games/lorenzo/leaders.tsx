// The viewer's own leaders, with what can be done with each.
import { t } from '@lingui/core/macro';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import type { FamilyView } from '../../wire/lorenzo';
import { leader } from './box';
import { LeaderSheet } from './faces';
import { type Popup, useTable } from './table';
import { nameOf, shortName } from './titles';

const ACTIONS = [
  ['play', () => t({ message: 'Play', context: 'lorenzo' })],
  ['activate', () => t`Use now`],
  ['discard', () => t`Discard for a privilege`],
] as const;

/** A copy shows its original's ability under its own name. */
export function played(family: FamilyView, id: string) {
  const used = family.used?.includes(id);
  if (family.copy?.[0] !== id) {
    return {
      leader: leader(id),
      note: used ? t`Used this round` : t({ message: 'Played', context: 'lorenzo' }),
    };
  }
  const original = shortName(family.copy[1]);
  return {
    leader: { ...leader(family.copy[1]), id, needs: leader(id).needs },
    note: used ? t`Used this round, as ${original}` : t`Played, as ${original}`,
  };
}

function Actions({ id }: { id: string }) {
  const { legal, play } = useTable();
  const guard = useInputGuard();
  const question = {
    title: t`Discard ${{ leader: nameOf(leader(id)) }}?`,
    text: t`You get a council privilege, and lose this leader for good.`,
    action: t({ message: 'Discard', context: 'lorenzo' }),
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
          {label()}
          <span class="sr-only">: {nameOf(leader(id))}</span>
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
          <LeaderSheet
            key={id}
            leader={leader(id)}
            owner={own}
            note={t({ message: 'In hand', context: 'lorenzo' })}
          >
            <Actions id={id} />
          </LeaderSheet>
        ))}
      </div>
      <p class="soft small">
        {t`Leaders act in your own turn, before or after you place. Playing or discarding one shows it to everyone, so it can’t be undone.`}
      </p>
    </div>
  );
}

export const OWN_LEADERS: Popup = {
  get title() {
    return t`Your leaders`;
  },
  wide: true,
  content: <OwnLeaders />,
};
