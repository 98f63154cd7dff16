// The host's page: every fight, the ways to make one, and the library.

import {useEffect, useState} from 'preact/hooks';
import {keepHostKey} from '../host-key.js';
import icon from '../icon.svg';
import {Notices, Shut} from '../notices.js';
import {reason} from '../shared/net/refusals.js';
import {start} from '../start.js';
import {Alone} from './alone.js';
import {Create} from './create.js';
import {Encounter} from './encounter.js';
import {link} from './host.js';
import {Library} from './library.js';
import {ReadyMade} from './ready-made.js';
import {Tournament} from './tournament.js';

/** @import {Card, Listing} from '../shared/types.js' */
/** @import {Page} from './host.js' */

function Home() {
  const [listing, setListing] = useState(/** @type {Listing | null} */ (null));
  const [cards, setCards] = useState(/** @type {Card[] | null} */ (null));
  const [refusal, setRefusal] = useState(/** @type {string | null} */ (null));
  const list = () => link.request('list', {}).then(setListing, (error) => setRefusal(reason(error)));
  /** @type {Page['attempt']} */
  const attempt = async (work) => {
    setRefusal(null);
    await work().then(list, (error) => setRefusal(reason(error)));
  };
  useEffect(() => {
    const refresh = () => {
      if (link.status === 'open') list();
    };
    link.addEventListener('status', refresh);
    addEventListener('focus', refresh);
    refresh();
    link.request('cards', {}).then(
      (found) => setCards(found.cards),
      (error) => {
        setCards([]);
        setRefusal(reason(error));
      },
    );
  }, []);
  if (!listing || !cards || link.status === 'closed') {
    const advice = (
      <>
        Hosts: open the link that <code>tiltyard serve</code> printed. Players: ask your GM for yours.
      </>
    );
    return <Shut link={link} advice={advice} />;
  }
  const label = (/** @type {string} */ name) => listing.rulesets.find(({ruleset}) => ruleset === name)?.label ?? name;
  const page = {listing, label, attempt};
  const forget = () => {
    keepHostKey('');
    location.replace('./');
  };
  return (
    <main class="home">
      <Notices link={link} refusal={refusal} dismiss={() => setRefusal(null)} />
      <header>
        <img src={icon} alt="" />
        <div>
          <h1>Tiltyard</h1>
          <p class="quiet">Mounted combat, with every roll explained.</p>
        </div>
      </header>
      <Alone {...page} card={cards.at(0)} />
      <div class="row heading">
        <h2 class="grow">Your encounters</h2>
        <button onClick={() => document.getElementById('own')?.scrollIntoView()}>Make your own ↓</button>
      </div>
      {!listing.encounters.length && <p class="quiet">None yet. Start one below.</p>}
      <ul class="encounters" aria-label="Encounters">
        {listing.encounters.map((one) => (
          <Encounter key={one.encounter} fight={one} page={page} />
        ))}
      </ul>
      <ReadyMade {...page} cards={cards} />
      <h2 id="own">A fight of your own</h2>
      <Create {...page} />
      <Tournament {...page} />
      <h2>Library</h2>
      <Library {...page} />
      <footer class="row wrap quiet">
        <span class="grow">This browser keeps your key, so that your tables can lead back here.</span>
        <button class="small" onClick={forget}>
          Forget the key
        </button>
      </footer>
    </main>
  );
}

start(<Home />);
