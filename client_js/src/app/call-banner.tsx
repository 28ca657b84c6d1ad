import { t } from '@lingui/core/macro';
import { Button } from '../ui/button';
import { useInputGuard } from '../ui/input-guard';
import { type Call, dismissCalls } from './calls';
import { Company } from './company';
import { useFreshGames } from './my-games';
import './call-banner.css';

/** One line, however many games call. */
export default function CallBanner({ call, more }: { call: Call; more: number }) {
  const { game, gameName, headline } = call;
  useFreshGames();
  return (
    <div class="call" {...useInputGuard(game.room)}>
      <a class="call-link" href={`r/${game.room}`}>
        <span class="cut-lines">
          <strong>{headline}</strong>
          <span>
            <Company game={game} before={gameName} />
          </span>
        </span>
        <span class="call-go">{t`Open`}</span>
      </a>
      {more > 0 && (
        <a class="call-more" href="games">
          {t`${more} more`}
        </a>
      )}
      <Button small kind="quiet" icon="close" label={t`Dismiss`} onClick={dismissCalls} />
    </div>
  );
}
