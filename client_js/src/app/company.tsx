// Who plays in a listed game, with the members marked.
import { Fragment } from 'preact';
import { MemberMark, Username } from '../ui/member-mark';
import { OneLine, shownName } from '../ui/names';
import type { Listing } from '../wire/protocol';
import { company } from './game-words';
import './company.css';

/** Stands for a seat's name while the sentence is made. No name can hold this character. */
const SLOT = '\u2063';
const SLOTS = /\u2068?\u2063(\d+)\u2063\u2069?/;

/** For a `one-line`, inside a link or a button. */
export function MarkedName(props: { name: string; member?: string | null; bot?: boolean }) {
  const { name, member, bot } = props;
  return (
    <span class="marked-name one-line">
      <MemberMark member={member} bot={bot} link={false} />
      <bdi translate={false}>{shownName(name)}</bdi>
      {member && member.toLowerCase() !== name.toLowerCase() && <Username member={member} />}
    </span>
  );
}

interface CompanyProps {
  game: Listing;
  /** Facts to put on either side. */
  before?: string;
  after?: string | null;
}

export function Company({ game, before, after }: CompanyProps) {
  const line = (who: string) => [before, who, after].filter(Boolean).join(' · ');
  // On a shared screen every seat is the member's, under names that anyone may have typed.
  if (!game.members?.length || game.local) {
    const who = company(game);
    return <OneLine text={line(who)} names={[who]} />;
  }
  const parts = line(company(game, (_, seat) => SLOT + seat + SLOT)).split(SLOTS);
  return (
    <span class="one-line">
      {parts.map((part, at) => (
        <Fragment key={at}>
          {at % 2 ? (
            <MarkedName
              name={game.players[+part] ?? ''}
              member={game.members?.[+part]}
              bot={game.bot_accounts?.includes(+part)}
            />
          ) : (
            part && <span>{part}</span>
          )}
        </Fragment>
      ))}
    </span>
  );
}
