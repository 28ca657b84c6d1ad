import { t } from '@lingui/core/macro';
import { Button, LinkButton } from '../../ui/button';
import type { Options } from '../../wire/reversi';
import type { SetupProps } from '../module';
import { Art, VIEW_BOX } from './art';
import { EvenOpening } from './even-opening';

export default function Setup({ options, inTournament, onChange }: SetupProps<Options>) {
  const { position } = options;
  if (inTournament) return null;
  return (
    <fieldset class="field">
      <legend class="field-label">{t`Another start`}</legend>
      <div class="reversi-start">
        {position && (
          <svg viewBox={VIEW_BOX} role="img" aria-label={t`The game starts from a set position.`}>
            <Art board={Array.isArray(position.board) ? position.board.join('') : ''} />
          </svg>
        )}
        <div class="row">
          <EvenOpening onDrawn={(position) => onChange({ position })} />
          {position ? (
            <Button small icon="restart" onClick={() => onChange({})}>
              {t`Usual start`}
            </Button>
          ) : (
            <LinkButton small icon="edit" href="analysis/reversi?set-up">
              {t`Set up a position`}
            </LinkButton>
          )}
        </div>
      </div>
    </fieldset>
  );
}
