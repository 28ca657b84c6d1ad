// Typing a piece: into a field, which brings up a phone's keypad, or straight onto a square.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { Button } from '../../ui/button';

interface Props {
  square: string;
  lowest: number;
  highest: number;
  put(piece: number): void;
  lift: (() => void) | null;
}

export function Entry({ square, lowest, highest, put, lift }: Props) {
  const [text, setText] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    put(Number(text));
  }
  return (
    <form class="magic-entry" onSubmit={submit}>
      <input
        class="input unmirrored"
        type="number"
        // A phone's numeric keypad may have no minus sign.
        inputMode={lowest < 0 ? undefined : 'numeric'}
        required
        min={lowest}
        max={highest}
        aria-label={t`Piece for ${square}`}
        placeholder={`${square} =`}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button small type="submit">
        {t({ message: 'Put', context: 'magic square' })}
      </Button>
      {lift && (
        <Button small onClick={lift}>
          {t({ message: 'Lift', context: 'magic square' })}
        </Button>
      )}
    </form>
  );
}

interface Typist {
  all: number[];
  put(piece: number, square: string): void;
  lift(square: string): void;
  refuse(): void;
}

/** A number is put down as soon as it can't be the start of another, or on Enter or leaving. */
export function useTyping({ all, put, lift, refuse }: Typist) {
  const [typed, setTyped] = useState<{ square: string; text: string } | null>(null);

  function commit(square: string, text: string): void {
    setTyped(null);
    if (all.includes(Number(text))) put(Number(text), square);
    else refuse();
  }

  function key(event: KeyboardEvent, square: string): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const text = typed?.text ?? '';
    if (/^[\d-]$/.test(event.key)) {
      const longer = text + event.key;
      const unsure = all.some((piece) => `${piece}` !== longer && `${piece}`.startsWith(longer));
      if (unsure) setTyped({ square, text: longer });
      else commit(square, longer);
    } else if (event.key === 'Backspace' || event.key === 'Delete') {
      if (text) setTyped(text.length > 1 ? { square, text: text.slice(0, -1) } : null);
      else lift(square);
    } else if (text && (event.key === 'Enter' || event.key === ' ')) commit(square, text);
    else if (text && event.key === 'Escape') setTyped(null);
    else return;
    event.preventDefault();
  }

  return { typed, key, leave: () => typed && commit(typed.square, typed.text) };
}
