// The ways in for a game or a position from elsewhere.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { rememberVisit } from '../../app/router';
import { Problem } from '../../i18n/problem';
import { Button } from '../../ui/button';
import { FilePicker, useFileDrop } from '../../ui/files';
import { explain, toastError } from '../../ui/notices';
import type { Record } from '../../wire/protocol';
import { pasted, readRecord, usePastedFiles } from '../replay/reading';
import { ANALYSED } from './editors';

interface Props {
  /** Preferred, where a position suits several. */
  game: string;
  onRecord(record: Record): void;
}

async function take(files: Blob[], { game, onRecord }: Props): Promise<void> {
  const isHere = rememberVisit();
  const record = await readRecord(files, game);
  if (!ANALYSED.includes(record.game)) throw new Problem(() => t`That game has no analysis board.`);
  if (isHere()) onRecord(record);
}

/** Takes what is pasted or dropped anywhere on the page. */
export function usePaste(props: Props): void {
  const open = (files: Blob[]) => take(files, props).catch(toastError);
  useFileDrop(open);
  usePastedFiles(open);
}

/** `shown` is the present position, to copy or to type over. */
export function PasteForm({ shown = '', ...props }: Props & { shown?: string }) {
  const [draft, setDraft] = useState({ text: shown, of: shown });
  const [problem, setProblem] = useState<{ error: unknown; of: string } | null>(null);
  const [busy, setBusy] = useState(false);
  const text = draft.of === shown ? draft.text : shown;
  async function open(files: Blob[]) {
    if (busy) return;
    setBusy(true);
    setProblem(null);
    try {
      await take(files, props);
      setDraft({ text: shown, of: shown });
    } catch (error) {
      setProblem({ error, of: shown });
    }
    setBusy(false);
  }
  return (
    <form
      class="field"
      onSubmit={(event) => {
        event.preventDefault();
        void open([pasted(text)]);
      }}
    >
      <label class="field">
        <span class="field-label">{t`Paste a position or a game`}</span>
        <textarea
          class="input study-pasted"
          dir="ltr"
          rows={3}
          required
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setDraft({ text: currentTarget.value, of: shown })}
        />
      </label>
      {problem?.of === shown && (
        <p class="problem small" role="alert">
          {explain(problem.error)}
        </p>
      )}
      <div class="row">
        <Button type="submit" aria-busy={busy}>
          {busy && <span class="spinner" />}
          {t`Open`}
        </Button>
        <FilePicker multiple onFiles={open}>
          {t`Choose files`}
        </FilePicker>
      </div>
    </form>
  );
}
