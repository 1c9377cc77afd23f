// reserved.c: the names that are not ours to declare.
//
// A C compiler knows the functions of the library without their headers, and objects to another type for one. So all
// of them count, whatever the file includes. The lists also have what the usual dialects and C23 add.
#include "c/write/writer.h"

#include "support/text.h"

static const char keywords[] =
    "auto break case char const continue default do double else enum extern float for goto if inline int long register "
    "restrict return short signed sizeof static struct switch typedef union unsigned void volatile while ";

// Each of these also comes with `f` or `l` after it, and with `c` before it.
static const char mathematics[] =
    "abs acos acosh arg asin asinh atan atan2 atanh cbrt ceil conj copysign cos cosh erf erfc exp exp10 exp2 expm1 "
    "fabs "
    "fdim floor fma fmax fmin fmod frexp gamma hypot ilogb imag j0 j1 jn ldexp lgamma llrint llround log log10 log1p "
    "log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow proj real remainder remquo rint round scalb "
    "scalbln scalbn significand sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn ";

static const char library[] =
    "BUFSIZ EOF FILE FILENAME_MAX FOPEN_MAX INFINITY L_tmpnam MB_CUR_MAX NAN NULL RAND_MAX SIZE_MAX TMP_MAX abort "
    "alignas aligned_alloc alignof alloca asm at_quick_exit atexit atof atoi atol atoll bcmp bcopy bool bsearch bzero "
    "calloc clearerr constexpr div drem exit false fclose feclearexcept fegetenv fegetexceptflag fegetround "
    "feholdexcept feof feraiseexcept ferror fesetenv fesetexceptflag fesetround fetestexcept feupdateenv fflush ffs "
    "fgetc fgetpos fgets finite fopen fork fpclassify fprintf fputc fputs fread free freopen fscanf fseek fsetpos "
    "ftell fwrite getc getchar getenv gets imaxabs index isalnum isalpha isascii isblank iscntrl isdigit isfinite "
    "isgraph isgreater isgreaterequal isinf isless islessequal islessgreater islower isnan isnormal isprint ispunct "
    "isspace isunordered isupper iswalnum iswalpha iswblank iswcntrl iswdigit iswgraph iswlower iswprint iswpunct "
    "iswspace iswupper iswxdigit isxdigit labs ldiv linux llabs lldiv longjmp main malloc math_errhandling mblen "
    "mbstowcs mbtowc memchr memcmp memcpy memmove memset nullptr offsetof perror printf putc putchar puts qsort "
    "quick_exit rand random realloc remove rename rewind rindex scanf select setbuf setjmp setvbuf signbit snprintf "
    "sprintf srand sscanf static_assert stderr stdin stdout strcat strchr strcmp strcoll strcpy strcspn strdup "
    "strerror "
    "strftime strlen strncat strncmp strncpy strndup strpbrk strrchr strspn strstr strtod strtof strtok strtol strtold "
    "strtoll strtoul strtoull strxfrm system thread_local tmpfile tmpnam toascii tolower toupper towlower towupper "
    "true typeof typeof_unqual uint ulong ungetc unix ushort va_arg va_copy va_end va_list va_start vfork vfprintf "
    "vfscanf vprintf vscanf vsnprintf vsprintf vsscanf wcschr wcscmp wcslen wcsncmp wcstombs wctomb wmemchr wmemcmp "
    "wmemcpy wmemmove ";

static const char prefixes[] = "weft_ EXIT_ FP_ HUGE_VAL INT8_ INT16_ INT32_ INT64_ INTMAX_ INTPTR_ INT_ MATH_ERR M_ "
                               "PTRDIFF_ SEEK_ SIG_ATOMIC_ UINT WCHAR_ WINT_ ";

static weft_str take_word(const char **list) {
  weft_str word = weft_str_between(*list, strchr(*list, ' '));
  *list += word.size + 1;
  return word;
}

static bool learn(weft_c_writer *self, const char *list) {
  for (const char *rest = list; *rest;)
    if (!weft_map_set_text(&self->reserved, &self->arena, take_word(&rest), list))
      return false;
  return true;
}

bool weft_c_learn_reserved(weft_c_writer *self) {
  return learn(self, keywords) && learn(self, mathematics) && learn(self, library);
}

bool weft_c_is_keyword(const weft_c_writer *self, weft_str name) {
  return weft_map_get_text(&self->reserved, name) == keywords;
}

static bool is_mathematical(const weft_c_writer *self, weft_str name) {
  bool has_suffix = name.size > 1 && strchr("fl", name.data[name.size - 1]);
  return weft_map_get_text(&self->reserved, name) == mathematics ||
         (has_suffix && weft_map_get_text(&self->reserved, (weft_str){name.data, name.size - 1}) == mathematics);
}

bool weft_c_has_reserved_prefix(weft_str name) {
  if (name.size > 1 && name.data[0] == '_') // C11 7.1.3
    return name.data[1] == '_' || (name.data[1] >= 'A' && name.data[1] <= 'Z');
  for (const char *rest = prefixes; *rest;)
    if (weft_str_starts_with(name, take_word(&rest)))
      return true;
  return false;
}

bool weft_c_is_reserved(const weft_c_writer *self, weft_str name) {
  return weft_map_get_text(&self->reserved, name) || weft_c_has_reserved_prefix(name) || is_mathematical(self, name) ||
         (name.size > 1 && name.data[0] == 'c' && is_mathematical(self, weft_str_after(name, 1))) ||
         (name.size > 2 && !memcmp(name.data + name.size - 2, "_t", 2));
}
