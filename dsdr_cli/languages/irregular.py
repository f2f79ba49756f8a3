"""Common irregular English forms.

The official ROUGE script looks a word up in WordNet's table of exceptions before it stems it.
This short table and one spelling rule keep our means close to the script's with no download.
"""

# Each entry is a base form, then the forms that map to it.
_IRREGULAR = """
be been were; do done; go went gone; arise arose arisen; awake awoke; bear bore born borne;
become became; begin began begun; bend bent; bind bound; blow blew blown; break broke broken;
bring brought; build built; burn burnt; buy bought; catch caught; choose chose chosen;
come came; creep crept; deal dealt; draw drew drawn; drink drank drunk; drive drove driven;
eat eaten; fall fell fallen; feel felt; fight fought; find found; fly flew flown;
forget forgot forgotten; freeze froze frozen; get gotten; give gave given; grow grew grown;
hang hung; hear heard; hide hidden; hold held; keep kept; know knew known; lay laid;
leave left; lend lent; lie lying; lose lost; make made; mean meant; pay paid; ride rode ridden;
ring rang; rise rose risen; say said; see seen; seek sought; sell sold; send sent;
shake shook shaken; shoot shot; show shown; sing sang sung; sink sank sunk; sleep slept;
speak spoke spoken; spend spent; stand stood; steal stole stolen; stick stuck; strike struck;
sweep swept; take took taken; teach taught; tear tore torn; tell told; think thought;
throw threw thrown; understand understood; wake woke; wear wore worn; withdraw withdrew;
write wrote written; die dying; child children; foot feet; tooth teeth; mouse mice; life lives;
wife wives; knife knives; half halves; shelf shelves; datum data; medium media;
criterion criteria; corpus corpora; analysis analyses; hypothesis hypotheses; index indices;
matrix matrices; phenomenon phenomena
"""
_DEGREES = """
well better best; bad worse worst; big bigger biggest; easy easier easiest;
early earlier earliest; heavy heavier; happy happier; thin thinner
"""
# Nouns that name a verb's action, and that no stemmer joins to it.
_ACTIONS = """
die death; lose loss losses; sell sale sales; grow growth; choose choice; decide decision;
fail failure; pay payment payments; close closure; arrive arrival; fly flight; prove proof;
injure injury injuries; destroy destruction; reduce reduction; expand expansion; resume resumption
"""
# WordNet lists the past of a verb in -y as irregular too.
_VERBS_IN_Y = """accompany apply carry certify classify comply copy cry deny dry hurry identify
imply justify marry modify notify occupy qualify rely reply satisfy simplify specify study supply
try unify vary verify worry"""


def _table(entries: str) -> dict[str, str]:
    return {form: base for base, *forms in map(str.split, entries.split(";")) for form in forms}


ACTIONS = _table(_ACTIONS)
DEGREES = _table(_DEGREES)
BASE_FORMS = _table(_IRREGULAR)
BASE_FORMS |= {verb[:-1] + "ied": verb for verb in _VERBS_IN_Y.split()}
