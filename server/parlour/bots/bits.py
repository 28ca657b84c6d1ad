"""Operations on 64-bit words. A constant beyond 32 bits is a Python object unless declared."""

import cython
from cython import cfunc, const_ulonglong, declare, inline
from cython import int as i32
from cython import ulonglong as u64

WORD = declare(const_ulonglong, 0xFFFFFFFFFFFFFFFF)
"""Python's integers need this mask to overflow as C's do."""
ONE = declare(const_ulonglong, 1)
MIXER = declare(const_ulonglong, 0x9E3779B97F4A7C15)
EACH_BYTE = declare(const_ulonglong, 0x0101010101010101)
LOW_OF_2 = declare(const_ulonglong, 0x5555555555555555)
LOW_OF_4 = declare(const_ulonglong, 0x3333333333333333)
LOW_OF_8 = declare(const_ulonglong, 0x0F0F0F0F0F0F0F0F)


@cfunc
@inline
def count_of(word: u64) -> i32:
    if cython.compiled:
        # C compilers know this idiom, and make one instruction of it.
        word -= word >> 1 & LOW_OF_2
        word = (word & LOW_OF_4) + (word >> 2 & LOW_OF_4)
        count: i32 = (word + (word >> 4) & LOW_OF_8) * EACH_BYTE >> 56
    else:
        count = word.bit_count()
    return count


@cfunc
@inline
def lowest(word: u64) -> i32:
    """The number of the lowest bit that is set."""
    return count_of(~word & word - 1)


@cfunc
@inline
def mixed(word: u64) -> u64:
    word = word * MIXER & WORD
    word = (word ^ word >> 32) * MIXER & WORD
    return word ^ word >> 29
