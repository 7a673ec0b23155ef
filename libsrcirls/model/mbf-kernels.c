#include "model/mbf-kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#include "base/vectorised.h"

#define GROUP SRCIRLS_MBF_GROUP
#define UNROLL _Pragma ("GCC unroll 16")

#define AVX2 __attribute__ ((target ("avx2,fma"))) SRCIRLS_UNCHECKED
#define AVX512 __attribute__ ((target ("avx512f,avx512vnni"))) SRCIRLS_UNCHECKED
#define INLINE static inline __attribute__ ((always_inline))

/* The pixels whose sums fit in the registers. */
#define AVX2_TILE 4
#define AVX512_TILE 14

/* Four inputs. */
typedef gint32 Quad __attribute__ ((may_alias));

AVX2 INLINE __m256
bend (__m256 values, const gfloat *slopes)
{
  return _mm256_blendv_ps (values, values * _mm256_loadu_ps (slopes), values);
}

/* Each half of a 32-bit lane sums 32 products. It may wrap on the way, but for
 * faces its true sum fits in 16 bits: see docs/benchmarks/networks.md. */
AVX2 INLINE void
add_span (const SrcirlsMbfSpan *span, const guint8 *in, gsize plane_size,
    gboolean first, __m256i totals[AVX2_TILE][2])
{
  const __m256i *weights = (const __m256i *) span->weights;
  __m256i sums[AVX2_TILE][2];

  UNROLL for (gsize t = 0; t < AVX2_TILE; t++)
      UNROLL for (gsize half = 0; half < 2; half++) sums[t][half] =
          ((const __m256i *) span->starts)[half];
  in += span->first_plane * plane_size;
  for (gsize plane = 0; plane < span->n_planes; plane++, in += plane_size) {
    UNROLL for (gsize quad = 0; quad < 4; quad++, weights += 2)
    {
      UNROLL for (gsize t = 0; t < AVX2_TILE; t++)
      {
        __m256i inputs = _mm256_set1_epi32 (((const Quad *) in)[4 * t + quad]);

        UNROLL for (gsize half = 0; half < 2; half++)
        {
          sums[t][half] = _mm256_add_epi16 (
              sums[t][half], _mm256_maddubs_epi16 (inputs, weights[half]));
          /* Or the compiler reorders the sums, and runs out of registers. */
          __asm__ volatile("" : "+x"(sums[t][half]));
        }
      }
    }
  }
  UNROLL for (gsize t = 0; t < AVX2_TILE; t++)
  {
    UNROLL for (gsize half = 0; half < 2; half++)
    {
      __m256i wide = _mm256_madd_epi16 (sums[t][half], _mm256_set1_epi16 (1));

      totals[t][half] = first ? wide : _mm256_add_epi32 (totals[t][half], wide);
    }
  }
}

AVX2 void
srcirls_mbf_mix_avx2 (
    const SrcirlsMbfMix *mix, const guint8 *in, gsize n_pixels, gfloat *out)
{
  const SrcirlsMbfFinish *finish = &mix->finish;
  const gsize plane_size = n_pixels * GROUP;

  for (gsize pixel = 0; pixel < n_pixels; pixel += AVX2_TILE) {
    __m256i totals[AVX2_TILE][2];

    add_span (mix->spans, in + pixel * GROUP, plane_size, TRUE, totals);
    for (gsize i = 1; i < mix->n_spans; i++)
      add_span (mix->spans + i, in + pixel * GROUP, plane_size, FALSE, totals);
    UNROLL for (gsize half = 0; half < 2; half++)
        UNROLL for (gsize t = 0; t < AVX2_TILE; t++)
            _mm256_storeu_ps (out + (pixel + t) * GROUP + 8 * half,
                bend (_mm256_fmadd_ps (_mm256_cvtepi32_ps (totals[t][half]),
                          _mm256_set1_ps (finish->scale),
                          _mm256_loadu_ps (finish->biases + 8 * half)),
                    finish->slopes + 8 * half));
  }
}

AVX512 INLINE void
add_wide_span (const SrcirlsMbfSpan *span, const guint8 *in, gsize plane_size,
    __m512i sums[AVX512_TILE])
{
  const __m512i *weights = (const __m512i *) span->weights;

  in += span->first_plane * plane_size;
  for (gsize plane = 0; plane < span->n_planes; plane++, in += plane_size) {
    UNROLL for (gsize quad = 0; quad < 4; quad++, weights++)
    {
      UNROLL for (gsize t = 0; t < AVX512_TILE; t++)
      {
        sums[t] = _mm512_dpbusd_epi32 (sums[t],
            _mm512_set1_epi32 (((const Quad *) in)[4 * t + quad]), *weights);
        __asm__ volatile("" : "+v"(sums[t]));
      }
    }
  }
}

AVX512 void
srcirls_mbf_mix_avx512 (
    const SrcirlsMbfMix *mix, const guint8 *in, gsize n_pixels, gfloat *out)
{
  const SrcirlsMbfFinish *finish = &mix->finish;

  for (gsize pixel = 0; pixel < n_pixels; pixel += AVX512_TILE) {
    __m512i sums[AVX512_TILE];

    UNROLL for (gsize t = 0; t < AVX512_TILE; t++) sums[t] =
        _mm512_loadu_si512 (mix->starts);
    for (gsize i = 0; i < mix->n_spans; i++)
      add_wide_span (
          mix->spans + i, in + pixel * GROUP, n_pixels * GROUP, sums);
    UNROLL for (gsize t = 0; t < AVX512_TILE; t++)
    {
      __m512 values = _mm512_fmadd_ps (_mm512_cvtepi32_ps (sums[t]),
          _mm512_set1_ps (finish->scale), _mm512_loadu_ps (finish->biases));

      _mm512_storeu_ps (out + (pixel + t) * GROUP,
          _mm512_mask_mul_ps (values,
              _mm512_cmplt_ps_mask (values, _mm512_setzero_ps ()), values,
              _mm512_loadu_ps (finish->slopes)));
    }
  }
}

/* Eight channels of the pixel @x, from the columns of taps @first to @last. */
AVX2 INLINE __m256
filter_pixel (__m256 taps[3][3], const gfloat *const rows[3], gsize x,
    gsize first, gsize last, __m256 sum)
{
  UNROLL for (gsize row = 0; row < 3; row++)
      UNROLL for (gsize column = first; column <= last; column++) sum =
          _mm256_fmadd_ps (taps[row][column],
              _mm256_loadu_ps (rows[row] + (x + column - 1) * GROUP), sum);
  return sum;
}

AVX2 void
srcirls_mbf_filter (const SrcirlsMbfFilter *filter, const gfloat *in,
    gsize side, gsize stride, gfloat *out)
{
  _Alignas(64) static const gfloat zeros[SRCIRLS_MBF_MAX_SIDE * GROUP];

  for (gsize channel = 0; channel < GROUP; channel += 8) {
    const __m256 bias = _mm256_loadu_ps (filter->finish.biases + channel);
    const gfloat *slopes = filter->finish.slopes + channel;
    gfloat *next = out + channel;
    __m256 taps[3][3];

    UNROLL for (gsize i = 0; i < 9; i++) taps[i / 3][i % 3] =
        _mm256_loadu_ps (filter->taps[i / 3][i % 3] + channel);
    for (gsize y = 0; y < side; y += stride) {
      const gfloat *row = in + y * side * GROUP + channel;
      const gfloat *const rows[] = { y > 0 ? row - side * GROUP : zeros, row,
        y + 1 < side ? row + side * GROUP : zeros };

      for (gsize x = 0; x < side; x += stride, next += GROUP) {
        __m256 sum = x == 0 ? filter_pixel (taps, rows, x, 1, 2, bias)
            : x + 1 == side ? filter_pixel (taps, rows, x, 0, 1, bias)
                            : filter_pixel (taps, rows, x, 0, 2, bias);

        _mm256_storeu_ps (next, bend (sum, slopes));
      }
    }
  }
}

/* Two pixels at a time. Packing saturates, and mixes up the order. */
AVX2 void
srcirls_mbf_quantise (
    const gfloat *in, gsize n_pixels, gfloat scale, guint8 *out)
{
  const __m256i order = _mm256_setr_epi32 (0, 4, 1, 5, 2, 6, 3, 7);

  for (gsize i = 0; i < n_pixels * GROUP; i += 2 * GROUP) {
    __m256i whole[4];

    UNROLL for (gsize k = 0; k < 4; k++) whole[k] =
        _mm256_cvtps_epi32 (_mm256_loadu_ps (in + i + 8 * k) * scale);

    __m256i bytes = _mm256_packs_epi16 (_mm256_packs_epi32 (whole[0], whole[1]),
        _mm256_packs_epi32 (whole[2], whole[3]));

    _mm256_storeu_si256 ((__m256i *) (out + i),
        _mm256_permutevar8x32_epi32 (bytes, order) ^ _mm256_set1_epi8 (-128));
  }
}
#endif
