/* Shows a tensor in a running Tenscope window. For C11 and C++11 on Linux, with nothing to link.
 *
 *     tenscope::send("A", matrix);                                  Eigen, sparse or dense, or cv::Mat
 *     tenscope::send_csr("A", rows, columns, pos, crd, values);     pointers or vectors
 *     tenscope_send_csr("A", rows, columns, TENSCOPE_ARRAY(pos, rows + 1), TENSCOPE_ARRAY(crd, nnz),
 *                       TENSCOPE_ARRAY(values, nnz));
 *
 * Each function returns true once the window has the tensor, and false if there is no window. If the window refuses
 * the tensor, it says why. Names are UTF-8. Indices count from 0, and may be broken: the window reports what is wrong
 * with them. */
#ifndef TENSCOPE_SEND_H
#define TENSCOPE_SEND_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, cppcoreguidelines-*): this is also C, and C++11. */

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>
#ifndef SO_PEERCRED
#include <asm/socket.h>
#endif

#define TENSCOPE_MAX_ORDER 32
#define TENSCOPE_MAX_NAME 1000

/* `kind` is NumPy's letter: b, i, u, f or c. An array that is left out has the kind 0. */
typedef struct {
    const void* data;
    uint64_t count;
    char kind;
    unsigned bytes;
} tenscope_array;

/* One level of TACO's storage scheme. With `pos` and `crd` it is compressed, with `crd` alone it is a singleton or a
 * mode of COO, and with neither it is dense. With `lengths`, a row ends after so many indices. */
typedef struct {
    unsigned mode;
    tenscope_array pos;
    tenscope_array crd;
    tenscope_array lengths;
} tenscope_level;

static inline tenscope_array tenscope_array_of(const void* data, uint64_t count, char kind, size_t bytes)
{
    const tenscope_array array = {data, count, kind, (unsigned)bytes};
    return array;
}

/* For the values of a pattern, and for what a level lacks. */
#define TENSCOPE_NONE tenscope_array_of(NULL, 0, 0, 0)

/* ---- The message, as the manual's protocol.md defines it. These functions are no interface. */

typedef struct {
    char text[16384];
    size_t length;
    tenscope_array arrays[(3 * TENSCOPE_MAX_ORDER) + 1];
    size_t array_count;
} tenscope_detail_message;

/* With the longest name and the most levels, the header still fits. */
static inline void tenscope_detail_put(tenscope_detail_message* message, const char* text)
{
    const size_t length = strlen(text);
    memcpy(message->text + message->length, text, length + 1);
    message->length += length;
}

static inline void tenscope_detail_put_number(tenscope_detail_message* message, const char* before, uint64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    tenscope_detail_put(message, before);
    tenscope_detail_put(message, digits);
}

static inline void tenscope_detail_begin(tenscope_detail_message* message, const char* name, unsigned order,
                                         const uint64_t* shape)
{
    message->length = 0;
    message->array_count = 0;
    tenscope_detail_put(message, "{\"do\":\"show\",\"name\":\"");
    for (size_t place = 0; name[place] != 0; ++place) {
        const unsigned char letter = (unsigned char)name[place];
        char escaped[8];
        snprintf(escaped, sizeof escaped, letter < ' ' || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
        tenscope_detail_put(message, escaped);
    }
    for (unsigned mode = 0; mode < order; ++mode) {
        tenscope_detail_put_number(message, mode == 0 ? "\",\"shape\":[" : ",", shape[mode]);
    }
}

static inline void tenscope_detail_add(tenscope_detail_message* message, const char* role, unsigned level,
                                       tenscope_array array)
{
    const char type[] = {__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<', array.kind, 0};
    if (array.kind == 0) {
        return;
    }
    tenscope_detail_put(message, message->array_count == 0 ? "{\"role\":\"" : ",{\"role\":\"");
    tenscope_detail_put(message, role);
    tenscope_detail_put_number(message, "\",\"level\":", level);
    tenscope_detail_put_number(message, ",\"count\":", array.count);
    tenscope_detail_put(message, ",\"type\":\"");
    tenscope_detail_put_number(message, type, array.bytes);
    tenscope_detail_put(message, "\"}");
    message->arrays[message->array_count++] = array;
}

/* Returns a socket to a window of this user's, or -1. */
static inline int tenscope_detail_connect(void)
{
    const char* given = getenv("TENSCOPE_SOCKET");
    const char* folder = getenv("XDG_RUNTIME_DIR");
    const struct timeval patience = {20, 0};
    struct {
        int process;
        unsigned user;
        unsigned group;
    } peer = {0, 0, 0};
    socklen_t size = sizeof peer;
    struct sockaddr_un address;
    int length = 0;
    memset(&address, 0, sizeof address);
    address.sun_family = AF_UNIX;
    if (given != NULL && given[0] != 0) {
        length = snprintf(address.sun_path, sizeof address.sun_path, "%s", given);
    } else if (folder != NULL && folder[0] != 0) {
        length = snprintf(address.sun_path, sizeof address.sun_path, "%s/tenscope.sock", folder);
    } else {
        length = snprintf(address.sun_path, sizeof address.sun_path, "/tmp/tenscope-%u.sock", (unsigned)geteuid());
    }
    const int window = (size_t)length < sizeof address.sun_path ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
    if (window >= 0 && (setsockopt(window, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) != 0 ||
                        setsockopt(window, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
                        connect(window, (const struct sockaddr*)&address, sizeof address) != 0 ||
                        getsockopt(window, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.user != geteuid())) {
        close(window);
        return -1;
    }
    return window;
}

/* The kernel reads the bytes, so a wild pointer gives false and no crash. */
static inline bool tenscope_detail_write(int window, const void* data, uint64_t size)
{
    for (uint64_t done = 0; done < size;) {
        const ssize_t count = send(window, (const char*)data + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += count > 0 ? (uint64_t)count : 0;
    }
    return true;
}

static inline bool tenscope_detail_send(tenscope_detail_message* message)
{
    static const char accepted[] = "{\"ok\":";
    const int callers_error = errno;
    const int window = tenscope_detail_connect();
    unsigned char start[16] = {'T', 'E', 'N', 'S', 'C', 'O', 'P', 'E', 1};
    char answer[sizeof start + sizeof accepted - 1];
    tenscope_detail_put(message, "]}");
    start[12] = (unsigned char)(message->length & 0xFFU);
    start[13] = (unsigned char)(message->length >> 8U);
    bool works = window >= 0 && tenscope_detail_write(window, start, sizeof start) &&
                 tenscope_detail_write(window, message->text, message->length);
    for (size_t place = 0; works && place < message->array_count; ++place) {
        const tenscope_array* array = &message->arrays[place];
        works = tenscope_detail_write(window, array->data, array->count * array->bytes);
    }
    for (size_t done = 0; works && done < sizeof answer;) {
        const ssize_t count = recv(window, answer + done, sizeof answer - done, 0);
        works = count > 0 || (count < 0 && errno == EINTR);
        done += count > 0 ? (size_t)count : 0;
    }
    if (window >= 0) {
        close(window);
    }
    errno = callers_error;
    return works && memcmp(answer + sizeof start, accepted, sizeof accepted - 1) == 0;
}

/* ---- For C. */

/* `levels` has one for each mode, from the outermost on. */
static inline bool tenscope_send_levels(const char* name, unsigned order, const uint64_t* shape,
                                        const tenscope_level* levels, tenscope_array values)
{
    tenscope_detail_message message;
    if (order == 0 || order > TENSCOPE_MAX_ORDER || strlen(name) > TENSCOPE_MAX_NAME) {
        return false;
    }
    tenscope_detail_begin(&message, name, order, shape);
    for (unsigned depth = 0; depth < order; ++depth) {
        tenscope_detail_put_number(&message, depth == 0 ? "],\"levels\":[" : ",", levels[depth].mode);
    }
    tenscope_detail_put(&message, "],\"layout\":\"levels\",\"arrays\":[");
    for (unsigned depth = 0; depth < order; ++depth) {
        tenscope_detail_add(&message, "pos", depth, levels[depth].pos);
        tenscope_detail_add(&message, "crd", depth, levels[depth].crd);
        tenscope_detail_add(&message, "lengths", depth, levels[depth].lengths);
    }
    tenscope_detail_add(&message, "values", 0, values);
    return tenscope_detail_send(&message);
}

static inline bool tenscope_send_csr(const char* name, uint64_t rows, uint64_t columns, tenscope_array pos,
                                     tenscope_array crd, tenscope_array values)
{
    const uint64_t shape[] = {rows, columns};
    const tenscope_level levels[] = {{0, TENSCOPE_NONE, TENSCOPE_NONE, TENSCOPE_NONE}, {1, pos, crd, TENSCOPE_NONE}};
    return tenscope_send_levels(name, 2, shape, levels, values);
}

static inline bool tenscope_send_csc(const char* name, uint64_t rows, uint64_t columns, tenscope_array pos,
                                     tenscope_array crd, tenscope_array values)
{
    const uint64_t shape[] = {rows, columns};
    const tenscope_level levels[] = {{1, TENSCOPE_NONE, TENSCOPE_NONE, TENSCOPE_NONE}, {0, pos, crd, TENSCOPE_NONE}};
    return tenscope_send_levels(name, 2, shape, levels, values);
}

/* `indices` has an array for each mode. */
static inline bool tenscope_send_coo(const char* name, unsigned order, const uint64_t* shape,
                                     const tenscope_array* indices, tenscope_array values)
{
    tenscope_level levels[TENSCOPE_MAX_ORDER];
    for (unsigned mode = 0; mode < order && mode < TENSCOPE_MAX_ORDER; ++mode) {
        const tenscope_level level = {mode, TENSCOPE_NONE, indices[mode], TENSCOPE_NONE};
        levels[mode] = level;
    }
    return tenscope_send_levels(name, order, shape, levels, values);
}

static inline bool tenscope_send_dense(const char* name, unsigned order, const uint64_t* shape, bool column_major,
                                       tenscope_array values)
{
    tenscope_detail_message message;
    if (order == 0 || order > TENSCOPE_MAX_ORDER || strlen(name) > TENSCOPE_MAX_NAME) {
        return false;
    }
    tenscope_detail_begin(&message, name, order, shape);
    tenscope_detail_put(&message, column_major ? "],\"column_major\":true" : "]");
    tenscope_detail_put(&message, ",\"layout\":\"dense\",\"arrays\":[");
    tenscope_detail_add(&message, "values", 0, values);
    return tenscope_detail_send(&message);
}

#ifndef __cplusplus

/* clang-format off */
#define TENSCOPE_ARRAY(pointer, count) tenscope_array_of((pointer), (uint64_t)(count), _Generic(*(pointer), \
    bool: 'b', float: 'f', double: 'f', float _Complex: 'c', double _Complex: 'c', \
    signed char: 'i', short: 'i', int: 'i', long: 'i', long long: 'i', \
    unsigned char: 'u', unsigned short: 'u', unsigned: 'u', unsigned long: 'u', unsigned long long: 'u'), \
    sizeof *(pointer))
/* clang-format on */

#else

#include <complex>
#include <type_traits>
#include <vector>

#define TENSCOPE_ARRAY(pointer, count) ::tenscope::send_detail::array((pointer), (uint64_t)(count))

namespace tenscope {
namespace send_detail {

template <class Number>
tenscope_array array(const Number* data, uint64_t count)
{
    static_assert(std::is_arithmetic<Number>::value && sizeof(Number) <= 8, "Tenscope takes numbers of up to 64 bits");
    const char whole = std::is_same<Number, bool>::value ? 'b' : (std::is_signed<Number>::value ? 'i' : 'u');
    return tenscope_array_of(data, count, std::is_floating_point<Number>::value ? 'f' : whole, sizeof(Number));
}

template <class Part>
tenscope_array array(const std::complex<Part>* data, uint64_t count)
{
    return tenscope_array_of(data, count, 'c', 2 * sizeof(Part));
}

/* A container knows its size better than arrays that may be broken. */
template <class Container>
auto array(const Container& items, uint64_t /*count*/) -> decltype(array(items.data(), 0))
{
    return array(items.data(), static_cast<uint64_t>(items.size()));
}

inline tenscope_array array(std::nullptr_t /*values*/, uint64_t /*count*/)
{
    return TENSCOPE_NONE;
}

/* A C array is not read past its end. */
template <class Number, size_t Size>
tenscope_array bounded(const Number (&items)[Size], uint64_t count)
{
    return array(&items[0], count < Size ? count : Size);
}

template <class Items>
tenscope_array bounded(const Items& items, uint64_t count)
{
    return array(items, count);
}

/* The number of indices that an array of pointers spans. Its last ones may not be written yet. */
template <class Pointers>
uint64_t span_of(const Pointers& pos, uint64_t rows)
{
    uint64_t end = bounded(pos, rows + 1).count;
    while (end > 0 && pos[end - 1] <= 0) {
        --end;
    }
    return end > 0 ? static_cast<uint64_t>(pos[end - 1]) : 0;
}

/* Of the overloads that fit a type, the one of the highest rank is called. */
template <int Rank>
struct rank : rank<Rank - 1> {};
template <>
struct rank<0> {};

/* cv::Mat. Its channels become a last mode. */
template <class Mat>
auto send(const char* name, const Mat& mat, rank<4> /*rank*/) -> decltype(mat.isContinuous())
{
    if (!mat.isContinuous()) {
        return !mat.empty() && send(name, mat.clone(), rank<4>());
    }
    std::vector<uint64_t> shape(mat.size.p, mat.size.p + mat.dims);
    const auto channels = static_cast<uint64_t>(mat.channels());
    shape.resize(shape.size() + (channels > 1 ? 1 : 0), channels);
    return mat.depth() < 8 && tenscope_send_dense(name, static_cast<unsigned>(shape.size()), shape.data(), false,
                                                  tenscope_array_of(mat.data, mat.total() * channels,
                                                                    "uiuiifff"[mat.depth()], mat.elemSize1()));
}

/* Eigen's SparseMatrix and SparseVector, and maps of them. */
template <class Matrix>
auto send(const char* name, const Matrix& matrix, rank<2> /*rank*/) -> decltype(matrix.outerIndexPtr(), true)
{
    using Index = typename Matrix::StorageIndex;
    const uint64_t shape[] = {static_cast<uint64_t>(matrix.rows()), static_cast<uint64_t>(matrix.cols())};
    const auto outer = static_cast<uint64_t>(matrix.outerSize());
    const Index of_vector[] = {0, static_cast<Index>(matrix.outerIndexPtr() == nullptr ? matrix.nonZeros() : 0)};
    const Index* pos = matrix.outerIndexPtr() != nullptr ? matrix.outerIndexPtr() : of_vector;
    const uint64_t count = span_of(pos, outer);
    const tenscope_level levels[] = {{Matrix::IsRowMajor ? 0U : 1U, TENSCOPE_NONE, TENSCOPE_NONE, TENSCOPE_NONE},
                                     {Matrix::IsRowMajor ? 1U : 0U, array(pos, outer + 1),
                                      array(matrix.innerIndexPtr(), count),
                                      matrix.isCompressed() ? TENSCOPE_NONE : array(matrix.innerNonZeroPtr(), outer)}};
    return tenscope_send_levels(name, 2, shape, levels, array(matrix.valuePtr(), count));
}

/* Eigen's Matrix and Array. */
template <class Matrix>
auto send(const char* name, const Matrix& matrix, rank<1> /*rank*/) ->
    typename std::enable_if<std::is_same<Matrix, typename Matrix::PlainObject>::value, bool>::type
{
    const uint64_t shape[] = {static_cast<uint64_t>(matrix.rows()), static_cast<uint64_t>(matrix.cols())};
    return tenscope_send_dense(name, 2, shape, !Matrix::IsRowMajor, array(matrix.data(), shape[0] * shape[1]));
}

/* Any other expression of Eigen's is evaluated. */
template <class Expression>
bool send(const char* name, const Expression& expression, rank<0> /*rank*/)
{
    return send(name, typename Expression::PlainObject(expression), rank<2>());
}

/* So is a block or a transpose of a sparse matrix, whose arrays are those of the whole. */
template <class Expression>
auto send(const char* name, const Expression& expression, rank<3> /*rank*/)
    -> decltype(expression.nestedExpression(), true)
{
    return send(name, expression, rank<0>());
}

} // namespace send_detail

/* Sends a matrix or an expression of Eigen's, sparse or dense, or a cv::Mat. */
template <class Matrix>
bool send(const char* name, const Matrix& matrix)
{
    return send_detail::send(name, matrix, send_detail::rank<4>());
}

/* Each array is a pointer or a container, such as std::vector. Without values, it is a pattern. */
template <class Pos, class Crd, class Values = std::nullptr_t>
bool send_csr(const char* name, uint64_t rows, uint64_t columns, const Pos& pos, const Crd& crd,
              const Values& values = nullptr)
{
    const tenscope_array indices = send_detail::bounded(crd, send_detail::span_of(pos, rows));
    return tenscope_send_csr(name, rows, columns, send_detail::bounded(pos, rows + 1), indices,
                             send_detail::bounded(values, indices.count));
}

template <class Pos, class Crd, class Values = std::nullptr_t>
bool send_csc(const char* name, uint64_t rows, uint64_t columns, const Pos& pos, const Crd& crd,
              const Values& values = nullptr)
{
    const tenscope_array indices = send_detail::bounded(crd, send_detail::span_of(pos, columns));
    return tenscope_send_csc(name, rows, columns, send_detail::bounded(pos, columns + 1), indices,
                             send_detail::bounded(values, indices.count));
}

/* send_coo("T", {4, 5, 6}, nnz, {i, j, k}, values) */
template <class Index, class Values = std::nullptr_t>
bool send_coo(const char* name, const std::vector<uint64_t>& shape, uint64_t count,
              std::initializer_list<Index*> indices, const Values& values = nullptr)
{
    std::vector<tenscope_array> arrays;
    arrays.reserve(indices.size());
    for (const Index* own : indices) {
        arrays.push_back(send_detail::bounded(own, count));
    }
    return arrays.size() == shape.size() && tenscope_send_coo(name, static_cast<unsigned>(shape.size()), shape.data(),
                                                              arrays.data(), send_detail::bounded(values, count));
}

/* Sends a taco_tensor_t, which tells neither the type of its values nor which levels are singletons. So for COO of
 * floats, write send_taco<float>("T", *tensor, 1), with the first level that is a singleton. */
template <class Value = double, class Taco>
bool send_taco(const char* name, const Taco& tensor, int first_singleton = TENSCOPE_MAX_ORDER)
{
    std::vector<tenscope_level> levels;
    uint64_t count = 1;
    for (int depth = 0; depth < tensor.order; ++depth) {
        tenscope_level level = {static_cast<unsigned>(tensor.mode_ordering[depth]), TENSCOPE_NONE, TENSCOPE_NONE,
                                TENSCOPE_NONE};
        if (static_cast<int>(tensor.mode_types[depth]) == 0) {
            count *= static_cast<uint64_t>(tensor.dimensions[level.mode]);
        } else {
            const auto* pos = reinterpret_cast<const int32_t*>(tensor.indices[depth][0]);
            if (depth < first_singleton && pos != nullptr) {
                level.pos = send_detail::array(pos, count + 1);
                count = send_detail::span_of(pos, count);
            }
            level.crd = send_detail::array(reinterpret_cast<const int32_t*>(tensor.indices[depth][1]), count);
        }
        levels.push_back(level);
    }
    const std::vector<uint64_t> shape(tensor.dimensions, tensor.dimensions + tensor.order);
    return tenscope_send_levels(name, static_cast<unsigned>(shape.size()), shape.data(), levels.data(),
                                send_detail::array(reinterpret_cast<const Value*>(tensor.vals), count));
}

} // namespace tenscope

#endif

/* NOLINTEND(modernize-*, readability-identifier-naming, cppcoreguidelines-*) */

#endif
