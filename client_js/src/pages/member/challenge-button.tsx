import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { cardOf } from '../../games/cards';
import { listGames, suitsTwo } from '../../games/catalog';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import { Loading, useLoaded } from '../../ui/lazy';
import { brief, isolated, shownName } from '../../ui/names';
import type { OnlineMember } from '../../wire/protocol';
import './challenge.css';

function GameChoice({ opponent }: { opponent: string }) {
  const { value: games, error } = useLoaded(listGames);
  const guard = useInputGuard();
  if (!games) return <Loading error={error} />;
  return (
    <div class="challenge-games" {...guard}>
      {games.filter(suitsTwo).map(({ id, name }) => {
        const { Picture } = cardOf(id);
        return (
          <a key={id} href={`new/${id}?${new URLSearchParams({ opponent })}`}>
            <span class="picture felt" aria-hidden="true">
              <Picture />
            </span>
            {name}
          </a>
        );
      })}
    </div>
  );
}

/** Asks which game, and leads to its form. */
export function ChallengeButton(props: { who: OnlineMember; kind?: 'primary'; small?: boolean }) {
  const { who, ...look } = props;
  const [open, setOpen] = useState(false);
  const name = shownName(who.name);
  return (
    <>
      <Button
        {...look}
        aria-label={t`Challenge ${{ name: isolated(name) }}`}
        onClick={() => setOpen(true)}
      >
        {t({ message: 'Challenge', context: 'verb' })}
      </Button>
      {open && (
        <Dialog title={t`Challenge ${{ name: brief(name) }}`} onClose={() => setOpen(false)}>
          <GameChoice opponent={who.username} />
        </Dialog>
      )}
    </>
  );
}
