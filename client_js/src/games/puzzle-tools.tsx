import type { ComponentProps } from 'preact';
import { PuzzleBar } from '../ui/puzzle';
import './puzzle-tools.css';

type Props = ComponentProps<typeof PuzzleBar> & { table: { noHints?: boolean } };

/** A puzzle's bar, less the hint and its key where the room forbids hints. */
export function PuzzleTools(props: Props) {
  if (!props.table.noHints) return <PuzzleBar {...props} />;
  return (
    <div class="no-hints">
      <PuzzleBar {...props} hints={{ ...props.hints, ask() {} }} />
    </div>
  );
}
