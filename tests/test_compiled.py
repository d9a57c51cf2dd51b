import signal

import numpy as np
import pytest

from lattice.compiled import kernel, popcount, trailing_zeros


@kernel
def bit_counts(words):
    counts, places = np.empty(len(words), np.int64), np.empty(len(words), np.int64)
    for number, word in enumerate(words):
        counts[number], places[number] = popcount(word), trailing_zeros(word)
    return counts, places


def test_both_forms_count_bits_alike():
    words = np.array([1, 12, 2**63, 2**64 - 1], np.uint64)
    for form in (bit_counts.plain, bit_counts.compiled):
        assert [part.tolist() for part in form(words)] == [[1, 2, 1, 64], [0, 2, 63, 0]]


def test_ctrl_c_during_a_kernel_is_a_keyboard_interrupt():
    words = np.ones(200_000, np.uint64)
    bit_counts.compiled(words)

    def work_until_stopped():
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.005)
        for _ in range(100_000):
            bit_counts.compiled(words)

    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for _ in range(5):
            with pytest.raises(KeyboardInterrupt):
                work_until_stopped()
    finally:
        signal.signal(signal.SIGVTALRM, usual)
