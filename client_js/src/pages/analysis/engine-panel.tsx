import { t } from '@lingui/core/macro';
import type { Game } from '../../games/catalog';
import { Button } from '../../ui/button';
import { Switch } from '../../ui/fields';
import { stored } from '../../ui/stored';
import { type Engine, isSolved } from './engine';
import type { Study } from './study';
import { signed } from './values';
import { MoveName } from './variations';

const LINE_SHOWN = 12;

export const engineOn = stored('analysis', true);

interface Props {
  game: Game;
  study: Study;
  names: string[];
  engine: Engine;
  /** Who stands better, in words. Empty until that is known. */
  standing: string;
  over: boolean;
}

function progress({ analysis, findings }: Engine): string {
  if (!findings) return t`Thinking…`;
  return isSolved(analysis) ? t`Solved exactly` : t`Depth ${{ depth: findings.depth }}`;
}

export function EnginePanel({ game, study, names, engine, standing, over }: Props) {
  const { analysis, findings, problem } = engine;
  const isAsked = engineOn.value && !over;
  const line = findings?.line.slice(0, LINE_SHOWN) ?? [];
  return (
    <section class="engine" aria-label={t`Computer analysis`}>
      <Switch
        label={(engineOn.value && standing) || t`Computer analysis`}
        value={engineOn.value}
        onChange={(on) => {
          engineOn.value = on;
        }}
      />
      {isAsked && (
        <div class="engine-progress soft small">
          {problem ? (
            <p class="problem" role="alert">
              {problem}
            </p>
          ) : (
            <p>
              {!analysis?.done && <span class="spinner" />} {progress(engine)}
            </p>
          )}
          {(problem || (analysis?.done && !isSolved(analysis))) && (
            <Button small kind="quiet" onClick={engine.resume}>
              {problem ? t`Try again` : t`Go deeper`}
            </Button>
          )}
        </div>
      )}
      {isAsked && !problem && (
        <ol class="engine-line" aria-label={t`Best line`}>
          {line.map((made, at) => (
            <li key={at}>
              <button type="button" onClick={() => study.play(...line.slice(0, at + 1))}>
                <MoveName {...{ game, names, made }} />
              </button>
            </li>
          ))}
        </ol>
      )}
      {findings && (
        <ol class="sr-only" aria-label={t`Values of the moves`}>
          {findings.moves.map((one) => {
            const [move, value] = [game.module.review?.name(one.move) ?? '', signed(one)];
            return (
              <li key={one.move}>
                {one.exact ? t`${move}: exactly ${value}` : t`${move}: about ${value}`}
              </li>
            );
          })}
        </ol>
      )}
    </section>
  );
}
