// The operations of simd.h that are the same instruction in AVX2 and in AVX-512. The includer
// defines pf_x86_ints, pf_x86_floats and PF_X86, which gives an intrinsic's name at its width.
#pragma once

// Defines an operation on two vectors of one type.
#define PF_X86_BINARY(name, type, intrinsic)                                                       \
    PF_SIMD_INLINE type name(type a, type b) {                                                     \
        return (type)PF_X86(intrinsic)((pf_x86_ints)a, (pf_x86_ints)b);                            \
    }

PF_X86_BINARY(pf_simd_min_i32, pf_i32v, min_epi32)
PF_X86_BINARY(pf_simd_max_i32, pf_i32v, max_epi32)
PF_X86_BINARY(pf_simd_min_u8, pf_u8v, min_epu8)
PF_X86_BINARY(pf_simd_max_u8, pf_u8v, max_epu8)
PF_X86_BINARY(pf_simd_average, pf_u8v, avg_epu8)
PF_X86_BINARY(pf_simd_multiply_high, pf_u16v, mulhi_epu16)

PF_SIMD_INLINE pf_u8v pf_simd_shuffle(pf_u8v table, pf_u8v index) {
    return (pf_u8v)PF_X86(shuffle_epi8)((pf_x86_ints)table, (pf_x86_ints)index);
}

PF_SIMD_INLINE pf_i32v pf_simd_zip_32(pf_i32v a, pf_i32v b, bool high) {
    return (pf_i32v)(high ? PF_X86(unpackhi_epi32)((pf_x86_ints)a, (pf_x86_ints)b)
                          : PF_X86(unpacklo_epi32)((pf_x86_ints)a, (pf_x86_ints)b));
}

PF_SIMD_INLINE pf_i32v pf_simd_zip_64(pf_i32v a, pf_i32v b, bool high) {
    return (pf_i32v)(high ? PF_X86(unpackhi_epi64)((pf_x86_ints)a, (pf_x86_ints)b)
                          : PF_X86(unpacklo_epi64)((pf_x86_ints)a, (pf_x86_ints)b));
}

PF_SIMD_INLINE pf_i32v pf_simd_look_up_4(pf_i32v table, pf_i32v index) {
    return (pf_i32v)PF_X86(permutevar_ps)((pf_x86_floats)table, (pf_x86_ints)index);
}
