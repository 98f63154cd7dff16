import jsonpatch
from hypothesis import given
from hypothesis import strategies as st

from tiltyard_protocol.diff import patch_between

KEYS = st.sampled_from(["a", "b", "", "/", "~0", "0"])
VALUES = st.recursive(
    st.none() | st.integers(2, 4) | st.text("xy", max_size=1),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_a_patch_turns_one_tree_into_the_other(old, new):
    assert jsonpatch.apply_patch(old, patch_between(old, new)) == new


def test_a_patch_holds_only_what_changed():
    old, new = {"a": {"at": [1, 2], "name": "A"}, "b": 1}, {"a": {"at": [1, 3], "name": "A"}, "b": 1}
    assert patch_between(old, new) == [{"op": "replace", "path": "/a/at", "value": [1, 3]}]
