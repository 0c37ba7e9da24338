"""Which side a statement takes on a paragraph that it speaks to."""

import re

import numpy as np

from ...gguf.llama import Floats
from ...schemas.resolutions import RELATIONS, Relation
from .vectors import unit
from .wording import split_label

# Below this no side is suggested: putting a speaker on the wrong one is worse than saying nothing.
LEAST_CONFIDENCE = 0.6
# The cues' size beside the unit embedding, which sets how much each is trusted in fitting.
_CUE_SIZE = 0.3


def _cue(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)


_AMENDS = _cue(
    r"provided|as long as|so long as|on condition|instead of|rather than|only (if|to|when|for|in)|unless",
    r"exempt\w*|exceptions?|except|amend\w*|phased?|limited to|widened|extended",
    r"too (short|long|high|low|generous|soon)",
    r"(I|we) (would|could|can)\b.{0,200}\b(but|if|before|only)",
    r"(should|ought)\b.{0,200}(, not|\bbut|as well|at least|\bstill)",
)
_OBJECTS = _cue(
    r"oppose\w*|against|reject\w*|(cannot|can't|will not|won't|not prepared to) (accept|support|afford|agree|vote)",
    r"mistake|wrong|waste|madness|terrible|disaster|bad idea|unnecessary|unrealistic|unenforceable|unworkable",
    r"hurts?|punish\w*|ruin\w*|useless|pointless|no (use|help|sense|right)|backfires?|fails?|unfair|dangerous",
    r"too (expensive|costly|slow|risky)|arbitrary|exaggerated|overblown|bureaucracy",
    r"no (good )?(evidence|basis|room|time)",
    r"(should|must|ought)( not|n't| never)|do(n't| not) (need|want|support)",
)
_URGES = _cue(
    r"(I|we) (need|support|want|welcome|agree|back)|in favou?r|good idea",
    r"(should|must|deserves?|have to|ought)(?! not| never)",
)
_FORETELLS = _cue(r"will|would")
_DENIES = _cue(r"not|no|never|cannot|nothing|none|\w+n't")
_COUNTS = _cue(r"\d+|percent|thousand|hundred|million|billion")
_STOPS = _cue(
    r"prohibit\w*|ban(s|ned|ning)?|outlaw\w*|moratorium|abolish\w*|eliminat\w*|refrain|end|stop\w*|halt|scrap\w*",
    r"oppos(es|ing)|condemn\w*|reject(s|ing)|refus(es|ing)|deplor\w*|objects|shall not|no longer",
)


def stance_features(text: str, vector: Floats, paragraph: str, paragraph_vector: Floats) -> Floats:
    """What the statement says beyond the subject that the two share, its cues, their likeness and a constant."""
    subject = unit(paragraph_vector)
    rest = vector - (vector @ subject) * subject
    said = split_label(text)[1]
    amends, objects, urges, *others = (
        cue.search(said) is not None for cue in (_AMENDS, _OBJECTS, _URGES, _FORETELLS, _DENIES, _COUNTS)
    )
    # To object to what a paragraph stops is to side with it, unless the objection is to the stopping.
    if _STOPS.search(paragraph) and not _STOPS.search(said):
        cues = [amends, False, False, objects, urges, *others]
    else:
        cues = [amends, objects, urges, False, False, *others]
    likeness = float(unit(vector) @ subject)
    return np.concatenate([unit(rest), _CUE_SIZE * np.array(cues), [likeness, 1.0]], dtype=np.float32)


def stance(logits: Floats) -> Relation:
    """`complemental` is a statement on the paragraph's subject that takes no clear side."""
    best = int(logits.argmax())
    return RELATIONS[best] if 1 / np.exp(logits - logits[best]).sum() >= LEAST_CONFIDENCE else "complemental"
