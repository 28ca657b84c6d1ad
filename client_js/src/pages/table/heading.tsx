import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '../../games/catalog';
import { Button } from '../../ui/button';
import { useChange } from '../../ui/change';
import { Dialog } from '../../ui/dialog';
import { lazy } from '../../ui/lazy';
import type { SaveProps } from './save';

const Save = lazy(() => import('./save'));

interface Props {
  game: Game;
  facts: ComponentChildren;
  save: Omit<SaveProps, 'game'>;
  /** The game has not begun yet. */
  waiting?: boolean;
  /** Turns the board to the next seat. */
  onTurn?(): void;
}

/** The top of the side panel: which game this is, its rules, and ways to keep it. */
export function Heading({ game, facts, save, waiting, onTurn }: Props) {
  const [open, setOpen] = useState<'rules' | 'save' | null>(null);
  const close = () => setOpen(null);
  // A dialog that was opened to pass the time would hide the start of the game.
  useChange(waiting, close);
  return (
    <div class="panel-heading">
      <div>
        <strong>{game.name}</strong>
        <p class="soft small">{facts}</p>
      </div>
      {onTurn && <Button kind="quiet" icon="flip" label={t`Turn the board`} onClick={onTurn} />}
      <Button kind="quiet" icon="book" label={t`Rules`} onClick={() => setOpen('rules')} />
      <Button
        kind="quiet"
        icon="download"
        label={t`Share and save`}
        onClick={() => setOpen('save')}
      />
      {open === 'rules' && (
        <Dialog wide title={t`How to play ${{ name: game.name }}`} onClose={close}>
          <div class="prose">
            <game.module.Rules />
          </div>
        </Dialog>
      )}
      {open === 'save' && (
        <Dialog title={t`Share and save`} onClose={close}>
          <Save game={game} {...save} />
        </Dialog>
      )}
    </div>
  );
}
