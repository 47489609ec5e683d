// iconv on top of ICU, for ReadStat and Poppler. Windows has none, and Debian 12 has no source for one.
#pragma once

#include <unicode/ucnv.h>

#include <errno.h>
#include <stdlib.h>

typedef struct
{
    UConverter* to;
    UConverter* from;
}* iconv_t;

static inline int iconv_close(iconv_t pair)
{
    ucnv_close(pair->to);
    ucnv_close(pair->from);
    free(pair);
    return 0;
}

static inline iconv_t iconv_open(const char* to, const char* from)
{
    UErrorCode status = U_ZERO_ERROR;
    const iconv_t pair = (iconv_t)malloc(sizeof *pair);
    if (pair == NULL)
        return (iconv_t)-1;
    pair->to = ucnv_open(to, &status);
    pair->from = ucnv_open(from, &status);
    ucnv_setToUCallBack(pair->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    if (U_SUCCESS(status))
        return pair;
    iconv_close(pair);
    errno = EINVAL;
    return (iconv_t)-1;
}

/// Each call converts a whole text. If that does not fit, nothing is taken, so the caller can make room.
static inline size_t iconv(iconv_t pair, char** in, size_t* inLeft, char** out, size_t* outLeft)
{
    UErrorCode status = U_ZERO_ERROR;
    const char* source = *in;
    char* target = *out;
    if (*inLeft == 0)
        return 0;
    ucnv_convertEx(pair->to, pair->from, &target, target + *outLeft, &source, source + *inLeft, NULL, NULL, NULL,
                   NULL, 1, 1, &status);
    if (status == U_BUFFER_OVERFLOW_ERROR) {
        errno = E2BIG;
        return (size_t)-1;
    }
    *inLeft -= (size_t)(source - *in);
    *outLeft -= (size_t)(target - *out);
    *in += source - *in;
    *out = target;
    if (U_SUCCESS(status))
        return 0;
    errno = status == U_TRUNCATED_CHAR_FOUND ? EINVAL : EILSEQ;
    return (size_t)-1;
}
