import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { Problem } from '../../i18n/problem';
import { Dialog } from '../../ui/dialog';
import { DialogForm } from '../../ui/dialog-form';
import { Segmented } from '../../ui/fields';
import { brief, shownName } from '../../ui/names';
import type { TournamentGame } from '../../wire/protocol';
import type { Tournament } from './follow';
import { send } from './requests';
import { namesakeMark } from './words';

/** By a game's `results`. */
const WINNERS: { [results: string]: (0 | 1)[] } = { '10': [0], '01': [1], '==': [0, 1], '--': [] };

interface Props {
  tournament: Tournament;
  game: TournamentGame;
  onClose(): void;
}

export function Overrule({ tournament, game, onClose }: Props) {
  const [results, setResults] = useState(game.results ?? '');
  const [first = '', second = ''] = (game.seats ?? []).map(
    (who) => brief(shownName(who.name)) + namesakeMark(who),
  );
  async function submit() {
    const winners = WINNERS[results];
    if (!winners) throw new Problem(() => t`Choose a result.`);
    await send(tournament, { type: 'set_result', room: game.room ?? '', winners });
  }
  return (
    <Dialog title={t`Overrule the result`} onClose={onClose}>
      <DialogForm action={t`Overrule`} onSubmit={submit} onClose={onClose}>
        <div class="overrule">
          <Segmented
            label={t`Count it as`}
            value={results}
            onChange={setResults}
            choices={[
              { value: '10', label: t`${{ name: first }} wins` },
              { value: '01', label: t`${{ name: second }} wins` },
              { value: '==', label: t`A draw` },
              { value: '--', label: t`Nobody wins` },
            ]}
          />
        </div>
        <p class="soft small">
          {t`This changes the standings. The game’s own result, the ratings and rounds already paired stay as they are.`}
        </p>
      </DialogForm>
    </Dialog>
  );
}
