// Compile this once, with the host's own compiler, to use zopt_bridge.h.
//
// Written by `cargo xtask generate`. Do not edit.

#ifndef RUST_CXX_NO_EXCEPTIONS
#define RUST_CXX_NO_EXCEPTIONS
#endif
#include "cxx/include/cxx.h"

// cxx.cc asserts that this iterator is contiguous. Older versions of libc++, such as Unreal 5.5's,
// cannot work out its pointer_traits, and stop with an error.
#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 180000
#include <memory>
template <>
struct std::pointer_traits<rust::Slice<const std::uint8_t>::iterator> {
  using pointer = rust::Slice<const std::uint8_t>::iterator;
  using element_type = const std::uint8_t;
  using difference_type = std::ptrdiff_t;
};
#endif

#include "cxx/src/cxx.cc"

#include "zopt.h"
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>
#if __cplusplus >= 202002L
#include <ranges>
#endif

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-declarations"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wdollar-in-identifier-extension"
#endif // __clang__
#endif // __GNUC__

namespace rust {
inline namespace cxxbridge1 {
// #include "rust/cxx.h"

#ifndef CXXBRIDGE1_PANIC
#define CXXBRIDGE1_PANIC
template <typename Exception>
void panic [[noreturn]] (const char *msg);
#endif // CXXBRIDGE1_PANIC

namespace {
template <typename T>
class impl;
} // namespace

template <typename T>
::std::size_t size_of();
template <typename T>
::std::size_t align_of();

#ifndef CXXBRIDGE1_RUST_SLICE
#define CXXBRIDGE1_RUST_SLICE
namespace detail {
template <bool>
struct copy_assignable_if {};

template <>
struct copy_assignable_if<false> {
  copy_assignable_if() noexcept = default;
  copy_assignable_if(const copy_assignable_if &) noexcept = default;
  copy_assignable_if &operator=(const copy_assignable_if &) & noexcept = delete;
  copy_assignable_if &operator=(copy_assignable_if &&) & noexcept = default;
};
} // namespace detail

template <typename T>
class Slice final
    : private detail::copy_assignable_if<std::is_const<T>::value> {
public:
  using value_type = T;

  Slice() noexcept;
  Slice(T *, std::size_t count) noexcept;

  template <typename C>
  explicit Slice(C &c) : Slice(c.data(), c.size()) {}

  Slice &operator=(const Slice<T> &) & noexcept = default;
  Slice &operator=(Slice<T> &&) & noexcept = default;

  T *data() const noexcept;
  std::size_t size() const noexcept;
  std::size_t length() const noexcept;
  bool empty() const noexcept;

  T &operator[](std::size_t n) const noexcept;
  T &at(std::size_t n) const;
  T &front() const noexcept;
  T &back() const noexcept;

  Slice(const Slice<T> &) noexcept = default;
  ~Slice() noexcept = default;

  class iterator;
  iterator begin() const noexcept;
  iterator end() const noexcept;

  void swap(Slice &) noexcept;

private:
  class uninit;
  Slice(uninit) noexcept;
  friend impl<Slice>;
  friend void sliceInit(void *, const void *, std::size_t) noexcept;
  friend void *slicePtr(const void *) noexcept;
  friend std::size_t sliceLen(const void *) noexcept;

  std::array<std::uintptr_t, 2> repr;
};

#ifdef __cpp_deduction_guides
template <typename C>
explicit Slice(C &c)
    -> Slice<std::remove_reference_t<decltype(*std::declval<C>().data())>>;
#endif // __cpp_deduction_guides

template <typename T>
class Slice<T>::iterator final {
public:
#if __cplusplus >= 202002L
  using iterator_category = std::contiguous_iterator_tag;
#else
  using iterator_category = std::random_access_iterator_tag;
#endif
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using pointer = typename std::add_pointer<T>::type;
  using reference = typename std::add_lvalue_reference<T>::type;

  reference operator*() const noexcept;
  pointer operator->() const noexcept;
  reference operator[](difference_type) const noexcept;

  iterator &operator++() noexcept;
  iterator operator++(int) noexcept;
  iterator &operator--() noexcept;
  iterator operator--(int) noexcept;

  iterator &operator+=(difference_type) noexcept;
  iterator &operator-=(difference_type) noexcept;
  iterator operator+(difference_type) const noexcept;
  friend inline iterator operator+(difference_type lhs, iterator rhs) noexcept {
    return rhs + lhs;
  }
  iterator operator-(difference_type) const noexcept;
  difference_type operator-(const iterator &) const noexcept;

  bool operator==(const iterator &) const noexcept;
  bool operator!=(const iterator &) const noexcept;
  bool operator<(const iterator &) const noexcept;
  bool operator<=(const iterator &) const noexcept;
  bool operator>(const iterator &) const noexcept;
  bool operator>=(const iterator &) const noexcept;

private:
  friend class Slice;
  void *pos;
  std::size_t stride;
};

template <typename T>
Slice<T>::Slice() noexcept {
  sliceInit(this, reinterpret_cast<void *>(align_of<T>()), 0);
}

template <typename T>
Slice<T>::Slice(T *s, std::size_t count) noexcept {
  assert(s != nullptr || count == 0);
  sliceInit(this,
            s == nullptr && count == 0
                ? reinterpret_cast<void *>(align_of<T>())
                : const_cast<typename std::remove_const<T>::type *>(s),
            count);
}

template <typename T>
T *Slice<T>::data() const noexcept {
  return reinterpret_cast<T *>(slicePtr(this));
}

template <typename T>
std::size_t Slice<T>::size() const noexcept {
  return sliceLen(this);
}

template <typename T>
std::size_t Slice<T>::length() const noexcept {
  return this->size();
}

template <typename T>
bool Slice<T>::empty() const noexcept {
  return this->size() == 0;
}

template <typename T>
T &Slice<T>::operator[](std::size_t n) const noexcept {
  assert(n < this->size());
  auto ptr = static_cast<char *>(slicePtr(this)) + size_of<T>() * n;
  return *reinterpret_cast<T *>(ptr);
}

template <typename T>
T &Slice<T>::at(std::size_t n) const {
  if (n >= this->size()) {
    panic<std::out_of_range>("rust::Slice index out of range");
  }
  return (*this)[n];
}

template <typename T>
T &Slice<T>::front() const noexcept {
  assert(!this->empty());
  return (*this)[0];
}

template <typename T>
T &Slice<T>::back() const noexcept {
  assert(!this->empty());
  return (*this)[this->size() - 1];
}

template <typename T>
typename Slice<T>::iterator::reference
Slice<T>::iterator::operator*() const noexcept {
  return *static_cast<T *>(this->pos);
}

template <typename T>
typename Slice<T>::iterator::pointer
Slice<T>::iterator::operator->() const noexcept {
  return static_cast<T *>(this->pos);
}

template <typename T>
typename Slice<T>::iterator::reference Slice<T>::iterator::operator[](
    typename Slice<T>::iterator::difference_type n) const noexcept {
  auto ptr = static_cast<char *>(this->pos) + this->stride * n;
  return *reinterpret_cast<T *>(ptr);
}

template <typename T>
typename Slice<T>::iterator &Slice<T>::iterator::operator++() noexcept {
  this->pos = static_cast<char *>(this->pos) + this->stride;
  return *this;
}

template <typename T>
typename Slice<T>::iterator Slice<T>::iterator::operator++(int) noexcept {
  auto ret = iterator(*this);
  this->pos = static_cast<char *>(this->pos) + this->stride;
  return ret;
}

template <typename T>
typename Slice<T>::iterator &Slice<T>::iterator::operator--() noexcept {
  this->pos = static_cast<char *>(this->pos) - this->stride;
  return *this;
}

template <typename T>
typename Slice<T>::iterator Slice<T>::iterator::operator--(int) noexcept {
  auto ret = iterator(*this);
  this->pos = static_cast<char *>(this->pos) - this->stride;
  return ret;
}

template <typename T>
typename Slice<T>::iterator &Slice<T>::iterator::operator+=(
    typename Slice<T>::iterator::difference_type n) noexcept {
  this->pos = static_cast<char *>(this->pos) + this->stride * n;
  return *this;
}

template <typename T>
typename Slice<T>::iterator &Slice<T>::iterator::operator-=(
    typename Slice<T>::iterator::difference_type n) noexcept {
  this->pos = static_cast<char *>(this->pos) - this->stride * n;
  return *this;
}

template <typename T>
typename Slice<T>::iterator Slice<T>::iterator::operator+(
    typename Slice<T>::iterator::difference_type n) const noexcept {
  auto ret = iterator(*this);
  ret.pos = static_cast<char *>(this->pos) + this->stride * n;
  return ret;
}

template <typename T>
typename Slice<T>::iterator Slice<T>::iterator::operator-(
    typename Slice<T>::iterator::difference_type n) const noexcept {
  auto ret = iterator(*this);
  ret.pos = static_cast<char *>(this->pos) - this->stride * n;
  return ret;
}

template <typename T>
typename Slice<T>::iterator::difference_type
Slice<T>::iterator::operator-(const iterator &other) const noexcept {
  auto diff = std::distance(static_cast<char *>(other.pos),
                            static_cast<char *>(this->pos));
  return diff / static_cast<typename Slice<T>::iterator::difference_type>(
                    this->stride);
}

template <typename T>
bool Slice<T>::iterator::operator==(const iterator &other) const noexcept {
  return this->pos == other.pos;
}

template <typename T>
bool Slice<T>::iterator::operator!=(const iterator &other) const noexcept {
  return this->pos != other.pos;
}

template <typename T>
bool Slice<T>::iterator::operator<(const iterator &other) const noexcept {
  return this->pos < other.pos;
}

template <typename T>
bool Slice<T>::iterator::operator<=(const iterator &other) const noexcept {
  return this->pos <= other.pos;
}

template <typename T>
bool Slice<T>::iterator::operator>(const iterator &other) const noexcept {
  return this->pos > other.pos;
}

template <typename T>
bool Slice<T>::iterator::operator>=(const iterator &other) const noexcept {
  return this->pos >= other.pos;
}

template <typename T>
typename Slice<T>::iterator Slice<T>::begin() const noexcept {
  iterator it;
  it.pos = slicePtr(this);
  it.stride = size_of<T>();
  return it;
}

template <typename T>
typename Slice<T>::iterator Slice<T>::end() const noexcept {
  iterator it = this->begin();
  it.pos = static_cast<char *>(it.pos) + it.stride * this->size();
  return it;
}

template <typename T>
void Slice<T>::swap(Slice &rhs) noexcept {
  std::swap(*this, rhs);
}
#endif // CXXBRIDGE1_RUST_SLICE

#ifndef CXXBRIDGE1_RUST_BOX
#define CXXBRIDGE1_RUST_BOX
template <typename T>
class Box final {
public:
  using element_type = T;
  using const_pointer =
      typename std::add_pointer<typename std::add_const<T>::type>::type;
  using pointer = typename std::add_pointer<T>::type;

  Box() = delete;
  Box(Box &&) noexcept;
  ~Box() noexcept;

  explicit Box(const T &);
  explicit Box(T &&);

  Box &operator=(Box &&) & noexcept;

  const T *operator->() const noexcept;
  const T &operator*() const noexcept;
  T *operator->() noexcept;
  T &operator*() noexcept;

  template <typename... Fields>
  static Box in_place(Fields &&...);

  void swap(Box &) noexcept;

  static Box from_raw(T *) noexcept;

  T *into_raw() noexcept;

  /* Deprecated */ using value_type = element_type;

private:
  class uninit;
  class allocation;
  Box(uninit) noexcept;
  void drop() noexcept;

  friend void swap(Box &lhs, Box &rhs) noexcept { lhs.swap(rhs); }

  T *ptr;
};

template <typename T>
class Box<T>::uninit {};

template <typename T>
class Box<T>::allocation {
  static T *alloc() noexcept;
  static void dealloc(T *) noexcept;

public:
  allocation() noexcept : ptr(alloc()) {}
  ~allocation() noexcept {
    if (this->ptr) {
      dealloc(this->ptr);
    }
  }
  T *ptr;
};

template <typename T>
Box<T>::Box(Box &&other) noexcept : ptr(other.ptr) {
  other.ptr = nullptr;
}

template <typename T>
Box<T>::Box(const T &val) {
  allocation alloc;
  ::new (alloc.ptr) T(val);
  this->ptr = alloc.ptr;
  alloc.ptr = nullptr;
}

template <typename T>
Box<T>::Box(T &&val) {
  allocation alloc;
  ::new (alloc.ptr) T(std::move(val));
  this->ptr = alloc.ptr;
  alloc.ptr = nullptr;
}

template <typename T>
Box<T>::~Box() noexcept {
  if (this->ptr) {
    this->drop();
  }
}

template <typename T>
Box<T> &Box<T>::operator=(Box &&other) & noexcept {
  if (this->ptr) {
    this->drop();
  }
  this->ptr = other.ptr;
  other.ptr = nullptr;
  return *this;
}

template <typename T>
const T *Box<T>::operator->() const noexcept {
  return this->ptr;
}

template <typename T>
const T &Box<T>::operator*() const noexcept {
  return *this->ptr;
}

template <typename T>
T *Box<T>::operator->() noexcept {
  return this->ptr;
}

template <typename T>
T &Box<T>::operator*() noexcept {
  return *this->ptr;
}

template <typename T>
template <typename... Fields>
Box<T> Box<T>::in_place(Fields &&...fields) {
  allocation alloc;
  auto ptr = alloc.ptr;
  ::new (ptr) T{std::forward<Fields>(fields)...};
  alloc.ptr = nullptr;
  return from_raw(ptr);
}

template <typename T>
void Box<T>::swap(Box &rhs) noexcept {
  using std::swap;
  swap(this->ptr, rhs.ptr);
}

template <typename T>
Box<T> Box<T>::from_raw(T *raw) noexcept {
  Box box = uninit{};
  box.ptr = raw;
  return box;
}

template <typename T>
T *Box<T>::into_raw() noexcept {
  T *raw = this->ptr;
  this->ptr = nullptr;
  return raw;
}

template <typename T>
Box<T>::Box(uninit) noexcept {}
#endif // CXXBRIDGE1_RUST_BOX

#ifndef CXXBRIDGE1_RUST_OPAQUE
#define CXXBRIDGE1_RUST_OPAQUE
class Opaque {
public:
  Opaque() = delete;
  Opaque(const Opaque &) = delete;
  ~Opaque() = delete;
};
#endif // CXXBRIDGE1_RUST_OPAQUE

#ifndef CXXBRIDGE1_IS_COMPLETE
#define CXXBRIDGE1_IS_COMPLETE
namespace detail {
namespace {
template <typename T, typename = std::size_t>
struct is_complete : std::false_type {};
template <typename T>
struct is_complete<T, decltype(sizeof(T))> : std::true_type {};
} // namespace
} // namespace detail
#endif // CXXBRIDGE1_IS_COMPLETE

#ifndef CXXBRIDGE1_LAYOUT
#define CXXBRIDGE1_LAYOUT
class layout {
  template <typename T>
  friend std::size_t size_of();
  template <typename T>
  friend std::size_t align_of();
  template <typename T>
  static typename std::enable_if<std::is_base_of<Opaque, T>::value,
                                 std::size_t>::type
  do_size_of() {
    return T::layout::size();
  }
  template <typename T>
  static typename std::enable_if<!std::is_base_of<Opaque, T>::value,
                                 std::size_t>::type
  do_size_of() {
    return sizeof(T);
  }
  template <typename T>
  static
      typename std::enable_if<detail::is_complete<T>::value, std::size_t>::type
      size_of() {
    return do_size_of<T>();
  }
  template <typename T>
  static typename std::enable_if<std::is_base_of<Opaque, T>::value,
                                 std::size_t>::type
  do_align_of() {
    return T::layout::align();
  }
  template <typename T>
  static typename std::enable_if<!std::is_base_of<Opaque, T>::value,
                                 std::size_t>::type
  do_align_of() {
    return alignof(T);
  }
  template <typename T>
  static
      typename std::enable_if<detail::is_complete<T>::value, std::size_t>::type
      align_of() {
    return do_align_of<T>();
  }
};

template <typename T>
std::size_t size_of() {
  return layout::size_of<T>();
}

template <typename T>
std::size_t align_of() {
  return layout::align_of<T>();
}
#endif // CXXBRIDGE1_LAYOUT

#ifndef CXXBRIDGE1_RELOCATABLE
#define CXXBRIDGE1_RELOCATABLE
namespace detail {
template <typename... Ts>
struct make_void {
  using type = void;
};

template <typename... Ts>
using void_t = typename make_void<Ts...>::type;

template <typename Void, template <typename...> class, typename...>
struct detect : std::false_type {};
template <template <typename...> class T, typename... A>
struct detect<void_t<T<A...>>, T, A...> : std::true_type {};

template <template <typename...> class T, typename... A>
using is_detected = detect<void, T, A...>;

template <typename T>
using detect_IsRelocatable = typename T::IsRelocatable;

template <typename T>
struct get_IsRelocatable
    : std::is_same<typename T::IsRelocatable, std::true_type> {};
} // namespace detail

template <typename T>
struct IsRelocatable
    : std::conditional<
          detail::is_detected<detail::detect_IsRelocatable, T>::value,
          detail::get_IsRelocatable<T>,
          std::integral_constant<
              bool, std::is_trivially_move_constructible<T>::value &&
                        std::is_trivially_destructible<T>::value>>::type {};
#endif // CXXBRIDGE1_RELOCATABLE
} // namespace cxxbridge1
} // namespace rust

namespace zopt {
  struct QueryCache;
  struct Crowd;
  struct CrowdView;
  struct Events;
  struct Graph;
  struct Manager;
  struct Navigation;
  struct Recording;
  struct Registry;
  struct StreamDecoder;
  struct UroGovernor;
  struct Walk;
}

namespace zopt {
#ifndef CXXBRIDGE1_STRUCT_zopt$QueryCache
#define CXXBRIDGE1_STRUCT_zopt$QueryCache
// Shares the answers to queries among the zombies of one manager.
struct QueryCache final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Advances the clock by the game's time since the last update, and drops what has aged or lost its zombie. Call
  // it once a frame, after the manager's moves.
  ::std::uint32_t update(double elapsed_s) const noexcept;

  // Takes the positions of actors that questions target or answers name, and whether they can move. Call it before
  // `update`. Without it, the cache knows only what questions, answers and the manager show.
  ::std::uint32_t report_actors(::rust::Slice<::ZoptActorReport const> reports) const noexcept;

  // Gives whether the asker reuses an answer, waits for one or runs its query.
  ::std::uint32_t ask(::ZoptQuestion const &question, ::rust::Slice<::ZoptQueryParameter const> parameters, ::ZoptReply &out) const noexcept;

  // Chooses the items to pass to `finish`, from the scores of all that a query accepted. Writes their indices, in
  // order, and gives how many. The same `seed` gives the same random order.
  ::std::uint32_t select_items(::std::uint32_t selection, ::rust::Slice<float const> scores, ::std::uint64_t seed, ::rust::Slice<::std::uint32_t > indices, ::std::size_t &out) const noexcept;

  // Ends a running query with the items to hand out in turn, of which the asker takes the first. No items means that
  // it failed. A ticket that has closed, as when its asker died, is ignored.
  ::std::uint32_t finish(::std::uint64_t ticket, ::rust::Slice<::ZoptAnswerItem const> items) const noexcept;

  // Gives up a question that runs or waits. One of its waiters runs in its place.
  ::std::uint32_t cancel(::std::uint64_t ticket) const noexcept;

  // Writes the replies to questions that waited, and gives how many. Those that do not fit stay pending. Call it
  // after each finish, cancel and update.
  ::std::uint32_t take_replies(::rust::Slice<::ZoptReply > replies, ::std::size_t &out) const noexcept;

  // Takes an actor that is gone, or no longer attackable, out of every answer.
  ::std::uint32_t forget_actor(::std::uint64_t actor) const noexcept;

  // Drops each answer whose holder is or asked within a sphere, or that has an item there, as where a wall was built.
  ::std::uint32_t clear_area(double x_cm, double y_cm, double z_cm, double radius_cm) const noexcept;

  // Writes the counters of as many templates as fit, and gives how many it wrote.
  ::std::uint32_t query_stats(::rust::Slice<::ZoptQueryStats > templates, ::std::size_t &out) const noexcept;

  // Forgets every template's counters.
  ::std::uint32_t reset_query_stats() const noexcept;

  // Gives what the cache holds. This visits every answer and question.
  ::std::uint32_t stats(::ZoptCacheStats &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~QueryCache() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$QueryCache

#ifndef CXXBRIDGE1_STRUCT_zopt$Crowd
#define CXXBRIDGE1_STRUCT_zopt$Crowd
// The records of one server world: their health, who has an actor, and what a shot hits. It holds up to 50,000.
struct Crowd final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Describes a kind, under the number that the graph has as its records' `class_id`.
  ::std::uint32_t set_kind(::std::uint32_t number, ::ZoptCrowdKind const &kind) const noexcept;

  // Adds a record with no actor, and gives it, with its health and its top speed.
  ::std::uint32_t add(::ZoptActorState const &state, ::std::uint32_t kind, ::ZoptCrowdRecord &out) const noexcept;

  // Removes a record, alive or dead. Its actor, if it has one, no longer counts.
  ::std::uint32_t remove(::std::uint64_t actor) const noexcept;

  // Moves records, those with actors too. A bad entry is skipped, and the rest apply.
  ::std::uint32_t move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept;

  // Ends a frame, after its moves. Writes the swaps for the host to make, in order, and gives how many. `anchors` are
  // the players, and anything else near which records need actors. A swap that does not fit is not made.
  ::std::uint32_t update(double elapsed_s, ::rust::Slice<::ZoptLocation const> anchors, ::rust::Slice<::ZoptSwap > swaps, ::std::size_t &out) const noexcept;

  // Gives a record an actor at once, from the reserve if need be. Gives whether the host is now to make one, which it
  // is not if the record has one already.
  ::std::uint32_t demand_actor(::std::uint64_t actor, bool &out) const noexcept;

  // Says that a record has no actor after all, as when none could be spawned. It is not offered one for a while.
  ::std::uint32_t release_actor(::std::uint64_t actor) const noexcept;

  // Replaces the reasons for which a record keeps its actor.
  ::std::uint32_t set_holds(::std::uint64_t actor, ::std::uint32_t holds) const noexcept;

  // Replaces the 32 bits that are the game's own.
  ::std::uint32_t set_game_bits(::std::uint64_t actor, ::std::uint32_t bits) const noexcept;

  // Sets a living record's health, and gives whether that killed it. A dead one stays dead, is hit by nothing, and
  // stays until it is removed. Tell the graph with the signal `DIED`.
  ::std::uint32_t set_health(::std::uint64_t actor, float health, bool &out) const noexcept;

  // Takes `amount` from a record's health, and gives whether that killed it.
  ::std::uint32_t damage(::std::uint64_t actor, float amount, bool &out) const noexcept;

  // Gives all that is known of a record.
  ::std::uint32_t record(::std::uint64_t actor, ::ZoptCrowdRecord &out) const noexcept;

  // Writes the last move of as many records as fit, in no order, and gives how many.
  ::std::uint32_t states(::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept;

  // Writes the nearest living records that a shot touches, as they stood `age_s` before the last update, and gives how
  // many. A shot of no length finds what its sphere overlaps. For a player's shot, the age is their round trip.
  ::std::uint32_t cast(::ZoptShot const &shot, float age_s, ::rust::Slice<::ZoptCrowdHit > hits, ::std::size_t &out) const noexcept;

  // Gives what it holds, and what it has done.
  ::std::uint32_t stats(::ZoptCrowdStats &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~Crowd() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$Crowd

#ifndef CXXBRIDGE1_STRUCT_zopt$CrowdView
#define CXXBRIDGE1_STRUCT_zopt$CrowdView
// Turns the poses of records into instances, for a client, a listen host or a standalone game.
struct CrowdView final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Describes a kind, under the server's number for it. Its records are not shown before that.
  ::std::uint32_t set_kind(::std::uint32_t number, ::ZoptCrowdKind const &kind) const noexcept;

  // Hears of records that entered, left or died. A bad entry is skipped, and the rest apply.
  ::std::uint32_t take_in(::rust::Slice<::ZoptNotice const> notices) const noexcept;

  // Says, by 1 or 0, whether an actor stands for a record here, in which case neither it nor its corpse has an instance.
  ::std::uint32_t set_has_actor(::std::uint64_t actor, ::std::uint32_t has_actor) const noexcept;

  // Runs a frame, and gives the room that its instances need. `eyes` are the local viewers. A record is shown only if
  // it has a pose here. The pose of anything else is passed over, so a decoder's whole array will do.
  ::std::uint32_t update(double elapsed_s, ::rust::Slice<::ZoptLocation const> eyes, ::rust::Slice<::ZoptActorState const> poses, ::ZoptDrawing &out) const noexcept;

  // Writes the last update's instances, batch after batch, and the batches: for each kind, in the order in which they
  // were first set, the near one and then the far one. Gives how many of each.
  ::std::uint32_t write_instances(::rust::Slice<::ZoptInstance > instances, ::rust::Slice<::ZoptInstanceBatch > batches, ::ZoptDrawing &out) const noexcept;

  // As a crowd's `cast`, against the living records where the last update showed them.
  ::std::uint32_t cast(::ZoptShot const &shot, ::rust::Slice<::ZoptCrowdHit > hits, ::std::size_t &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~CrowdView() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$CrowdView

#ifndef CXXBRIDGE1_STRUCT_zopt$Events
#define CXXBRIDGE1_STRUCT_zopt$Events
// Decides how the attacks and hits of one server world are sent.
struct Events final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Begins a frame, with where the players are. A bad location is skipped.
  ::std::uint32_t update(double elapsed_s, ::rust::Slice<::ZoptLocation const> players) const noexcept;

  // Gives how to send the multicast of an event on a zombie.
  ::std::uint32_t delivery(::std::uint32_t kind, ::ZoptLocation const &zombie, ::std::uint32_t &out) const noexcept;

  // Gives whether a reliable multicast may go on a channel with this many of its reliable buffer's slots in use.
  ::std::uint32_t has_reliable_room(::std::uint32_t unacknowledged, ::std::uint32_t capacity, bool &out) const noexcept;

  // Gives how many of one zombie's events in a frame are sent, counting from the newest.
  ::std::uint32_t max_montages_per_frame(::std::uint32_t &out) const noexcept;

  // Queues, for one connection, those of `hits` that it should hear of. The host numbers the connections.
  ::std::uint32_t queue_hits(::std::uint64_t connection_id, ::rust::Slice<::ZoptLocation const> viewers, ::rust::Slice<::ZoptHit const> hits) const noexcept;

  // Writes the hits of a connection's next message, which holds at most 64. Call it until a message is empty, each
  // frame.
  ::std::uint32_t next_hit_message(::ZoptHitChannel const &channel, ::rust::Slice<::std::uint64_t > hit_ids, ::ZoptHitMessage &out) const noexcept;

  // Forgets a connection that has closed, with its hits.
  ::std::uint32_t remove_connection(::std::uint64_t connection_id) const noexcept;

  // Gives the counters.
  ::std::uint32_t stats(::ZoptEventStats &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~Events() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$Events

#ifndef CXXBRIDGE1_STRUCT_zopt$Graph
#define CXXBRIDGE1_STRUCT_zopt$Graph
// Decides which actors each connection is sent, and in what order, for one server net driver.
struct Graph final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Sets the defaults of a class's actors, present and future.
  ::std::uint32_t set_class(::std::uint32_t class_id, ::ZoptTuning const &tuning) const noexcept;

  // Adds an actor, under a live handle of the registry.
  ::std::uint32_t add_actor(::ZoptActorState const &state, ::ZoptPlacement const &placement) const noexcept;

  // Removes an actor. The connections that have it get a leave.
  ::std::uint32_t remove_actor(::std::uint64_t actor) const noexcept;

  // Changes an actor's route, owner, parent, group, class or level.
  ::std::uint32_t set_placement(::std::uint64_t actor, ::ZoptPlacement const &placement) const noexcept;

  // Replaces an actor's own tier of settings.
  ::std::uint32_t set_tuning(::std::uint64_t actor, ::ZoptTuning const &tuning) const noexcept;

  // Puts an actor to sleep, or wakes it.
  ::std::uint32_t set_dormancy(::std::uint64_t actor, ::std::uint32_t dormancy) const noexcept;

  // Forces, flushes, tears off, pauses or resumes an actor.
  ::std::uint32_t signal(::std::uint64_t actor, ::std::uint32_t signal) const noexcept;

  // Takes the new states of actors. A bad entry is skipped, and the rest apply.
  ::std::uint32_t move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept;

  // Takes new send rates, such as the manager's. A bad entry is skipped, and the rest apply.
  ::std::uint32_t set_rates(::rust::Slice<::ZoptRateChange const> rates) const noexcept;

  // Adds a connection, under a live handle of the registry.
  ::std::uint32_t add_connection(::std::uint64_t connection) const noexcept;

  // Removes a connection, without leaves.
  ::std::uint32_t remove_connection(::std::uint64_t connection) const noexcept;

  // Sets what is known of a connection's link, and its own budget.
  ::std::uint32_t set_link(::std::uint64_t connection, ::ZoptLink const &link) const noexcept;

  // Replaces the groups that a connection is in.
  ::std::uint32_t set_groups(::std::uint64_t connection, ::rust::Slice<::std::uint32_t const> groups) const noexcept;

  // Replaces the levels that a connection's client has loaded.
  ::std::uint32_t set_levels(::std::uint64_t connection, ::rust::Slice<::std::uint32_t const> levels) const noexcept;

  // Replaces the actors that a connection is sent first: its controllers, pawns and view targets.
  ::std::uint32_t set_focus(::std::uint64_t connection, ::rust::Slice<::std::uint64_t const> actors) const noexcept;

  // Replaces one connection's tier of an actor's settings.
  ::std::uint32_t set_connection_tuning(::std::uint64_t connection, ::std::uint64_t actor, ::ZoptTuning const &tuning) const noexcept;

  // Hides an actor from one connection, shows it, or makes it dormant there.
  ::std::uint32_t set_relation(::std::uint64_t connection, ::std::uint64_t actor, ::std::uint32_t relation) const noexcept;

  // Gives whether a connection's client has an actor.
  ::std::uint32_t holds(::std::uint64_t connection, ::std::uint64_t actor, bool &out) const noexcept;

  // Gives whether a connection is to have an actor, as seen from its last viewers, even if it has not been sent it.
  ::std::uint32_t is_relevant(::std::uint64_t connection, ::std::uint64_t actor, bool &out) const noexcept;

  // Gives whether a connection is to miss a multicast on an actor that it does not hold, which would otherwise make
  // the actor enter at once. A zombie waits for its turn unless the call is reliable, or the groans of a horde
  // would spawn all of it in one frame. For `is_reliable`, 0 is no.
  ::std::uint32_t waits_to_enter(::std::uint64_t connection, ::std::uint64_t actor, ::std::uint32_t is_reliable, bool &out) const noexcept;

  // Starts a frame, after its changes and moves.
  ::std::uint32_t begin_frame(double elapsed_s) const noexcept;

  // Writes a connection's sends, in order, and its leaves, and gives how many. What does not fit stays pending.
  ::std::uint32_t gather(::std::uint64_t connection, ::rust::Slice<::ZoptViewer const> viewers, ::rust::Slice<::ZoptDueActor > sends, ::rust::Slice<::ZoptLeave > leaves, ::ZoptGathered &out) const noexcept;

  // Says what became of the sends just gathered, in their order. Those left out were dropped.
  ::std::uint32_t report(::std::uint64_t connection, ::rust::Slice<::ZoptOutcome const> outcomes) const noexcept;

  // Asks why an actor is or is not sent in a connection's next gather. It replaces any earlier question.
  ::std::uint32_t ask_why(::std::uint64_t connection, ::std::uint64_t actor) const noexcept;

  // Writes the answer in plain words, once, as UTF-8 that is cut to fit; 1,024 bytes hold any. Call it after a
  // frame's reports. Until that connection has been gathered, the reason is `UNANSWERED`.
  ::std::uint32_t take_answer(::rust::Slice<::std::uint8_t > text, ::ZoptAnswer &out) const noexcept;

  // Ends every running recording. What is left of each can still be read.
  ::std::uint32_t stop_recordings() const noexcept;

  // Gives what is being recorded, and whether the recent past should be written now.
  ::std::uint32_t recording_status(::ZoptRecordingStatus &out) const noexcept;

  // Writes actors and connections that a recording wants a name for, each once, and gives how many. There are none
  // while nothing records. Name them before `begin_frame`.
  ::std::uint32_t take_unnamed(::rust::Slice<::std::uint64_t > handles, ::std::size_t &out) const noexcept;

  // Names an actor or a connection in recordings. The name is dropped while nothing records.
  ::std::uint32_t set_name(::std::uint64_t handle, ::rust::Slice<char const> name) const noexcept;

  // Says whether a connection's client can take the movement stream.
  ::std::uint32_t set_streaming(::std::uint64_t connection, ::std::uint32_t mode) const noexcept;

  // Gives how many bytes of a connection's link the sends of this frame's gather are to leave free for the stream, if
  // the host wraps each message in `header_bytes`. It is 0 for an idle stream, and for a link of unknown speed.
  ::std::uint32_t stream_reserve_bytes(::std::uint64_t connection, ::std::uint32_t header_bytes, ::std::uint32_t &out) const noexcept;

  // Gives this frame's moment on the stream, to send with each streamed zombie's spawn.
  ::std::uint32_t stream_time(::std::uint32_t &out) const noexcept;

  // Writes a connection's stream messages after its report: their bytes one after another, and the length of each.
  // Send each apart, unreliably. What does not fit the budget or the arrays stays due.
  ::std::uint32_t write_stream(::std::uint64_t connection, ::rust::Slice<::std::uint8_t > bytes, ::rust::Slice<::std::uint32_t > lengths, ::ZoptStreamed &out) const noexcept;

  // Takes what a client's decoder sent back. Any bytes are safe.
  ::std::uint32_t acknowledge(::std::uint64_t connection, ::rust::Slice<::std::uint8_t const> bytes) const noexcept;

  // Gives the counters.
  ::std::uint32_t stats(::ZoptGraphStats &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~Graph() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$Graph

#ifndef CXXBRIDGE1_STRUCT_zopt$Manager
#define CXXBRIDGE1_STRUCT_zopt$Manager
// Decides each zombie's LOD, rank, send rate, animation and target, for one world on a server or a client.
struct Manager final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all. Every zombie follows them from the next update.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Changes the net mode, as when a standalone game starts to listen. Setting the present one costs nothing.
  ::std::uint32_t set_net_mode(::std::uint32_t net_mode) const noexcept;

  // Adds a zombie. It has a LOD at once, from the last update's observers, and a rank when the lap ends.
  ::std::uint32_t add_zombie(::ZoptActorState const &state, ::ZoptZombieProfile const &profile) const noexcept;

  // Removes a zombie that died or went back to its pool. The same handle may be added again.
  ::std::uint32_t remove_zombie(::std::uint64_t zombie) const noexcept;

  // Changes what kind of zombie it is, or pins its grade. The grade follows at once.
  ::std::uint32_t set_profile(::std::uint64_t zombie, ::ZoptZombieProfile const &profile) const noexcept;

  // Says from how far away a client can have a zombie, so that it moves in every frame while such a client looks.
  // It may be infinite. With 0, as for a new zombie, it is `graph.cull_distance_cm`.
  ::std::uint32_t set_cull_distance(::std::uint64_t zombie, float cull_distance_cm) const noexcept;

  // Gives the status of a corpse, which is not in the manager. It has had `savings` so far, and has neither moved nor
  // changed for `still_s`.
  ::std::uint32_t corpse_status(::std::uint32_t savings, double still_s, ::ZoptCorpseStatus &out) const noexcept;

  // Takes the positions and flags of its zombies, and passes over every other actor.
  ::std::uint32_t move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept;

  // Takes the legs that have changed, after the frame's moves, and passes over every other actor. A zombie moves
  // every frame while one longer tick could carry it past the end of its leg, or into a local camera's view.
  ::std::uint32_t set_legs(::rust::Slice<::ZoptLeg const> legs) const noexcept;

  // Runs a frame, after its moves. `elapsed_s` is the real time since the last one. A bad observer is skipped.
  ::std::uint32_t update(double elapsed_s, ::rust::Slice<::ZoptObserver const> observers) const noexcept;

  // Writes the status of each zombie that changed since its last report, and gives how many. Those that do not fit
  // stay pending.
  ::std::uint32_t take_changes(::rust::Slice<::ZoptZombieStatus > changes, ::std::size_t &out) const noexcept;

  // Writes each changed send rate, for the graph, and gives how many. Those that do not fit stay pending.
  ::std::uint32_t take_rates(::rust::Slice<::ZoptRateChange > rates, ::std::size_t &out) const noexcept;

  // Gives one zombie's status now. Reading it takes nothing from the pending changes.
  ::std::uint32_t status(::std::uint64_t zombie, ::ZoptZombieStatus &out) const noexcept;

  // Runs a frame of animation, after `update`, whose cameras are the lines of aim. `elapsed_s` is the game's time
  // since the last one.
  ::std::uint32_t update_animation(double elapsed_s) const noexcept;

  // Says whether a zombie is in combat; 0 is no. An attack counts as combat without this.
  ::std::uint32_t set_in_combat(::std::uint64_t zombie, ::std::uint32_t is_in_combat) const noexcept;

  // Says whether a zombie is playing a montage that has notifies; 0 is no.
  ::std::uint32_t set_has_notifies(::std::uint64_t zombie, ::std::uint32_t has_notifies) const noexcept;

  // Gives the animation of a zombie that left the manager `inactive_s` ago, with the significance that it had last.
  ::std::uint32_t inactive_animation(float significance, double inactive_s, ::ZoptInactiveAnimation &out) const noexcept;

  // Refreshes a zombie's pose for at least `grace_s` from now. The time runs down in or out of combat.
  ::std::uint32_t request_pose(::std::uint64_t zombie, double grace_s) const noexcept;

  // Writes the zombies along a shot whose bones are stale, for the host to refresh before it traces, and gives how
  // many. Each gets a grace period, so a second call finds those that did not fit.
  ::std::uint32_t find_stale_poses(::ZoptShot const &shot, ::rust::Slice<::std::uint64_t > zombies, ::std::size_t &out) const noexcept;

  // Writes the animation of each zombie that is new or has changed since its last report, and gives how many. Those
  // that do not fit stay pending.
  ::std::uint32_t take_animations(::rust::Slice<::ZoptAnimation > animations, ::std::size_t &out) const noexcept;

  // Gives one zombie's animation now. Reading it takes nothing from the pending changes.
  ::std::uint32_t animation(::std::uint64_t zombie, ::ZoptAnimation &out) const noexcept;

  // Starts choosing a zombie's target or, with 0, stops. It gets its first in the next update, and loses it on
  // stopping.
  ::std::uint32_t set_wave_targeting(::std::uint64_t zombie, ::std::uint32_t is_on) const noexcept;

  // Chooses among the living players and followers for the zombies whose turn has come. `elapsed_s` is the game's
  // time since the last call. A bad target is skipped.
  ::std::uint32_t update_targets(double elapsed_s, ::rust::Slice<::ZoptTarget const> targets) const noexcept;

  // Writes each target that changed since its last report, and gives how many. Those that do not fit stay pending.
  ::std::uint32_t take_targets(::rust::Slice<::ZoptTargetChange > changes, ::std::size_t &out) const noexcept;

  // Gives one zombie's target now, or null. Reading it takes nothing from the pending changes.
  ::std::uint32_t target(::std::uint64_t zombie, ::std::uint64_t &out) const noexcept;

  // Gives the counters. This visits every zombie.
  ::std::uint32_t stats(::ZoptManagerStats &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~Manager() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$Manager

#ifndef CXXBRIDGE1_STRUCT_zopt$Navigation
#define CXXBRIDGE1_STRUCT_zopt$Navigation
// Decides which navigation invokers of one server world are on.
struct Navigation final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all. An invoker that is on keeps its radii.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Runs a frame, after the manager's moves. `elapsed_s` is the game's time since the last one.
  ::std::uint32_t update(double elapsed_s, ::rust::Slice<::ZoptLocation const> players) const noexcept;

  // Writes the orders, oldest first, and gives how many. Those that do not fit stay pending. Any call that changes
  // something can make orders.
  ::std::uint32_t take_orders(::rust::Slice<::ZoptNavigationOrder > orders, ::std::size_t &out) const noexcept;

  // Begins a wave, numbered by the host from 1, and orders an invoker at each waypoint. None goes before `zombies`
  // have joined the wave; with 0, those that have joined so far are taken to be all.
  ::std::uint32_t begin_wave(::std::uint64_t wave_id, ::std::uint32_t zombies, ::rust::Slice<::ZoptLocation const> waypoints) const noexcept;

  // Ends a wave, and orders its waypoints' invokers removed. Its living zombies keep theirs.
  ::std::uint32_t end_wave(::std::uint64_t wave_id) const noexcept;

  // Adds a zombie of the manager to a wave, or to none with a `wave_id` of 0. Adding it again changes its wave. It
  // goes by itself once it has left the manager.
  ::std::uint32_t add_zombie(::std::uint64_t zombie, ::std::uint64_t wave_id) const noexcept;

  // Removes a zombie, and orders its invoker off. One that is not here is ignored.
  ::std::uint32_t remove_zombie(::std::uint64_t zombie) const noexcept;

  // Takes what came of a move request, or of its retry. The first on the ground switches the zombie's invoker on.
  ::std::uint32_t report_move(::std::uint64_t zombie, ::std::uint32_t outcome) const noexcept;

  // Adds a building or a spawner, or changes it. Its invoker follows at its next check.
  ::std::uint32_t set_site(::ZoptSite const &site) const noexcept;

  // Removes a site, and orders its invoker off.
  ::std::uint32_t remove_site(::std::uint64_t site_id) const noexcept;

  // Gives the counters. This visits every zombie and site.
  ::std::uint32_t stats(::ZoptNavigationStats &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~Navigation() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$Navigation

#ifndef CXXBRIDGE1_STRUCT_zopt$Recording
#define CXXBRIDGE1_STRUCT_zopt$Recording
// The text of one trace of a graph, for `zopt` to replay. Freeing it stops the recording.
struct Recording final : public ::rust::Opaque {
  // Writes the next bytes of the file. Fewer than fit means that there are no more for now. This does the slow part
  // of recording and never holds up the graph, so call it from the thread that writes the file.
  ::std::uint32_t read(::rust::Slice<::std::uint8_t > bytes, ::ZoptRecordingRead &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~Recording() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$Recording

#ifndef CXXBRIDGE1_STRUCT_zopt$Registry
#define CXXBRIDGE1_STRUCT_zopt$Registry
// Issues the handles of one world.
struct Registry final : public ::rust::Opaque {
  // Issues a handle, for an actor or a connection, that differs from every earlier one.
  ::std::uint32_t issue(::std::uint64_t &out) const noexcept;

  // Frees a handle's index for reuse. Remove the handle from the objects that hold it first.
  ::std::uint32_t release(::std::uint64_t handle) const noexcept;

  // Gives whether this registry issued `handle` and has not released it.
  ::std::uint32_t is_live(::std::uint64_t handle, bool &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~Registry() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$Registry

#ifndef CXXBRIDGE1_STRUCT_zopt$StreamDecoder
#define CXXBRIDGE1_STRUCT_zopt$StreamDecoder
// Turns one server connection's stream into smooth movement, on a client. Make a new one for each connection and
// world, and after a replay jumps.
struct StreamDecoder final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Starts showing an actor that has spawned, under the server's handle for it. `entered_at` is the graph's stream
  // time when the spawn was sent; older news is never shown. A handle that this client has never had can go without.
  ::std::uint32_t watch(::std::uint64_t actor, ::std::uint32_t entered_at) const noexcept;

  // Stops showing an actor that has left. Its record, if it has one, is still shown.
  ::std::uint32_t forget(::std::uint64_t actor) const noexcept;

  // Takes one message, whole or not at all, at `now_s` on the client's own clock. Any bytes are safe.
  ::std::uint32_t receive(::rust::Slice<::std::uint8_t const> message, double now_s) const noexcept;

  // Writes the records that have entered or left since the last call, oldest first, and gives how many. Those that do
  // not fit stay pending.
  ::std::uint32_t take_notices(::rust::Slice<::ZoptNotice > notices, ::std::size_t &out) const noexcept;

  // Gives a length of array that is enough for `show`, until the next message or watch.
  ::std::uint32_t most_shown(::std::size_t &out) const noexcept;

  // Writes what to send back, unreliably, and gives its length, which is 0 if there is no news. Call it once a frame,
  // with room for the longest acknowledgement.
  ::std::uint32_t acknowledge(::rust::Slice<::std::uint8_t > bytes, ::std::size_t &out) const noexcept;

  // Gives the moment to show at `now_s` on the client's clock.
  ::std::uint32_t render_time_s(double now_s, double &out) const noexcept;

  // Writes where to show each record, and each watched zombie that there is news of, and gives how many. `TELEPORTED`
  // marks a zombie's first state, and its first after a teleport. The array must have room for them all.
  ::std::uint32_t show(double render_time_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept;

  // As `show`, but with no corrections blended in, and changing nothing.
  ::std::uint32_t extrapolate(double render_time_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~StreamDecoder() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$StreamDecoder

#ifndef CXXBRIDGE1_STRUCT_zopt$UroGovernor
#define CXXBRIDGE1_STRUCT_zopt$UroGovernor
// Decides when the decorative meshes of one world use Update Rate Optimization.
struct UroGovernor final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Notes a frame that took `elapsed_s` of real time, and gives whether every mesh is due for a review.
  ::std::uint32_t update(double elapsed_s, bool &out) const noexcept;

  // Decides for one mesh. Call it in each review, and when the mesh's state changes.
  ::std::uint32_t decide(::std::uint32_t mesh, ::std::uint32_t &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~UroGovernor() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$UroGovernor

#ifndef CXXBRIDGE1_STRUCT_zopt$Walk
#define CXXBRIDGE1_STRUCT_zopt$Walk
// Walks the zombies of one server world that have no actor to the nearest target, over a copy of the navmesh.
struct Walk final : public ::rust::Opaque {
  // Replaces all settings, whole or not at all.
  ::std::uint32_t apply_settings(::rust::Slice<char const> settings) const noexcept;

  // Adds a tile of ground, or replaces the one with this id. Each polygon takes its count of `corners` in turn, from
  // 3 to 32. It is convex from above, in either order, and is joined to all polygons of any tile whose sides it
  // touches. A link works while both of its ends have ground. A bad polygon or link is skipped.
  ::std::uint32_t set_tile(::std::uint64_t tile_id, ::rust::Slice<::ZoptLocation const> corners, ::rust::Slice<::std::uint32_t const> corner_counts, ::rust::Slice<::ZoptGroundLink const> links) const noexcept;

  // Removes a tile. Its walkers wait where they are. An unknown one is ignored.
  ::std::uint32_t remove_tile(::std::uint64_t tile_id) const noexcept;

  // Removes every tile.
  ::std::uint32_t clear_ground() const noexcept;

  // Chooses which out-of-date tiles the host copies in this frame. Writes their indices in `centres`, and gives how
  // many.
  ::std::uint32_t choose_tiles(::rust::Slice<::ZoptLocation const> centres, ::rust::Slice<::std::uint32_t > chosen, ::std::size_t &out) const noexcept;

  // Writes all the invokers that the walkers need, most needed first, and gives how many: at most
  // `walk.max_invokers`. They change once a second.
  ::std::uint32_t invokers(::rust::Slice<::ZoptGroundInvoker > invokers, ::std::size_t &out) const noexcept;

  // Gives the nearest point of the ground, if there is one within `within_cm`.
  ::std::uint32_t nearest_ground(::ZoptLocation const &location, double within_cm, ::ZoptGroundPoint &out) const noexcept;

  // Adds a walker, on the nearest ground. It keeps the state's heading and game flags, and its velocity up to its top speed.
  ::std::uint32_t add(::ZoptActorState const &state, ::ZoptWalkerBody const &body) const noexcept;

  // Removes a walker, as when it dies or gets an actor. The same handle may be added again.
  ::std::uint32_t remove(::std::uint64_t walker) const noexcept;

  // Replaces the targets, of which there may be 1,024. Keep their order from frame to frame. A bad one is skipped.
  ::std::uint32_t set_targets(::rust::Slice<::ZoptLocation const> targets) const noexcept;

  // Replaces the obstacles. A bad one is skipped.
  ::std::uint32_t set_obstacles(::rust::Slice<::ZoptWalkObstacle const> obstacles) const noexcept;

  // Gives how many walkers there are.
  ::std::uint32_t count(::std::size_t &out) const noexcept;

  // Walks for `elapsed_s` of the game's time, writes every walker in handle order, and gives how many. `states` must
  // have room for all.
  ::std::uint32_t update(double elapsed_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept;

  // Gives what a walker is doing.
  ::std::uint32_t status(::std::uint64_t walker, ::std::uint32_t &out) const noexcept;

  // Gives the counters. This visits every walker.
  ::std::uint32_t stats(::ZoptWalkStats &out) const noexcept;

  // Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
  // A host can rehearse its fallback with this.
  ::std::uint32_t abandon() const noexcept;

  ~Walk() = delete;

private:
  friend ::rust::layout;
  struct layout {
    static ::std::size_t size() noexcept;
    static ::std::size_t align() noexcept;
  };
};
#endif // CXXBRIDGE1_STRUCT_zopt$Walk
} // namespace zopt

static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptActorReport>::value || ::rust::IsRelocatable<::ZoptActorReport>::value,
    "type ZoptActorReport should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptActorReport] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptActorState>::value || ::rust::IsRelocatable<::ZoptActorState>::value,
    "type ZoptActorState should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptActorState] and &mut [ZoptActorState] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptAnimation>::value || ::rust::IsRelocatable<::ZoptAnimation>::value,
    "type ZoptAnimation should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptAnimation] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptAnswerItem>::value || ::rust::IsRelocatable<::ZoptAnswerItem>::value,
    "type ZoptAnswerItem should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptAnswerItem] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptCrowdHit>::value || ::rust::IsRelocatable<::ZoptCrowdHit>::value,
    "type ZoptCrowdHit should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptCrowdHit] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptDueActor>::value || ::rust::IsRelocatable<::ZoptDueActor>::value,
    "type ZoptDueActor should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptDueActor] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptGroundInvoker>::value || ::rust::IsRelocatable<::ZoptGroundInvoker>::value,
    "type ZoptGroundInvoker should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptGroundInvoker] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptGroundLink>::value || ::rust::IsRelocatable<::ZoptGroundLink>::value,
    "type ZoptGroundLink should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptGroundLink] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptHit>::value || ::rust::IsRelocatable<::ZoptHit>::value,
    "type ZoptHit should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptHit] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptHitReaction>::value || ::rust::IsRelocatable<::ZoptHitReaction>::value,
    "type ZoptHitReaction should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptHitReaction] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptInstance>::value || ::rust::IsRelocatable<::ZoptInstance>::value,
    "type ZoptInstance should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptInstance] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptInstanceBatch>::value || ::rust::IsRelocatable<::ZoptInstanceBatch>::value,
    "type ZoptInstanceBatch should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptInstanceBatch] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptLeave>::value || ::rust::IsRelocatable<::ZoptLeave>::value,
    "type ZoptLeave should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptLeave] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptLeg>::value || ::rust::IsRelocatable<::ZoptLeg>::value,
    "type ZoptLeg should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptLeg] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptLocation>::value || ::rust::IsRelocatable<::ZoptLocation>::value,
    "type ZoptLocation should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptLocation] and &mut [ZoptLocation] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptMontageSection>::value || ::rust::IsRelocatable<::ZoptMontageSection>::value,
    "type ZoptMontageSection should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptMontageSection] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptNavigationOrder>::value || ::rust::IsRelocatable<::ZoptNavigationOrder>::value,
    "type ZoptNavigationOrder should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptNavigationOrder] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptNotice>::value || ::rust::IsRelocatable<::ZoptNotice>::value,
    "type ZoptNotice should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptNotice] and &mut [ZoptNotice] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptObserver>::value || ::rust::IsRelocatable<::ZoptObserver>::value,
    "type ZoptObserver should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptObserver] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptOutcome>::value || ::rust::IsRelocatable<::ZoptOutcome>::value,
    "type ZoptOutcome should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptOutcome] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptQueryParameter>::value || ::rust::IsRelocatable<::ZoptQueryParameter>::value,
    "type ZoptQueryParameter should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptQueryParameter] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptQueryStats>::value || ::rust::IsRelocatable<::ZoptQueryStats>::value,
    "type ZoptQueryStats should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptQueryStats] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptRateChange>::value || ::rust::IsRelocatable<::ZoptRateChange>::value,
    "type ZoptRateChange should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptRateChange] and &mut [ZoptRateChange] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptReply>::value || ::rust::IsRelocatable<::ZoptReply>::value,
    "type ZoptReply should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptReply] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptSwap>::value || ::rust::IsRelocatable<::ZoptSwap>::value,
    "type ZoptSwap should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptSwap] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptTarget>::value || ::rust::IsRelocatable<::ZoptTarget>::value,
    "type ZoptTarget should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptTarget] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptTargetChange>::value || ::rust::IsRelocatable<::ZoptTargetChange>::value,
    "type ZoptTargetChange should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptTargetChange] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptViewer>::value || ::rust::IsRelocatable<::ZoptViewer>::value,
    "type ZoptViewer should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptViewer] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptWalkObstacle>::value || ::rust::IsRelocatable<::ZoptWalkObstacle>::value,
    "type ZoptWalkObstacle should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &[ZoptWalkObstacle] in Rust");
static_assert(
    ::std::is_base_of<::rust::Opaque, ::ZoptZombieStatus>::value || ::rust::IsRelocatable<::ZoptZombieStatus>::value,
    "type ZoptZombieStatus should be trivially move constructible and trivially destructible in C++ to be used as a slice element in &mut [ZoptZombieStatus] in Rust");

namespace zopt {
extern "C" {
::std::size_t zopt$cxxbridge1$205$QueryCache$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$QueryCache$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$Crowd$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$Crowd$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$CrowdView$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$CrowdView$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$Events$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$Events$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$Graph$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$Graph$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$Manager$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$Manager$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$Navigation$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$Navigation$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$Recording$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$Recording$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$Registry$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$Registry$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$StreamDecoder$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$StreamDecoder$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$UroGovernor$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$UroGovernor$operator$alignof() noexcept;
::std::size_t zopt$cxxbridge1$205$Walk$operator$sizeof() noexcept;
::std::size_t zopt$cxxbridge1$205$Walk$operator$alignof() noexcept;

::zopt::QueryCache *zopt$cxxbridge1$205$new_query_cache(::zopt::Manager const &manager, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_apply_settings(::zopt::QueryCache const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_update(::zopt::QueryCache const &self, double elapsed_s) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_report_actors(::zopt::QueryCache const &self, ::rust::Slice<::ZoptActorReport const> reports) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_ask(::zopt::QueryCache const &self, ::ZoptQuestion const &question, ::rust::Slice<::ZoptQueryParameter const> parameters, ::ZoptReply &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_select_items(::zopt::QueryCache const &self, ::std::uint32_t selection, ::rust::Slice<float const> scores, ::std::uint64_t seed, ::rust::Slice<::std::uint32_t > indices, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_finish(::zopt::QueryCache const &self, ::std::uint64_t ticket, ::rust::Slice<::ZoptAnswerItem const> items) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_cancel(::zopt::QueryCache const &self, ::std::uint64_t ticket) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_take_replies(::zopt::QueryCache const &self, ::rust::Slice<::ZoptReply > replies, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_forget_actor(::zopt::QueryCache const &self, ::std::uint64_t actor) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_clear_area(::zopt::QueryCache const &self, double x_cm, double y_cm, double z_cm, double radius_cm) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_query_stats(::zopt::QueryCache const &self, ::rust::Slice<::ZoptQueryStats > templates, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_reset_query_stats(::zopt::QueryCache const &self) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_stats(::zopt::QueryCache const &self, ::ZoptCacheStats &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$QueryCache$cxx_query_cache_abandon(::zopt::QueryCache const &self) noexcept;

::zopt::Crowd *zopt$cxxbridge1$205$new_crowd(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_apply_settings(::zopt::Crowd const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_set_kind(::zopt::Crowd const &self, ::std::uint32_t number, ::ZoptCrowdKind const &kind) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_add(::zopt::Crowd const &self, ::ZoptActorState const &state, ::std::uint32_t kind, ::ZoptCrowdRecord &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_remove(::zopt::Crowd const &self, ::std::uint64_t actor) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_move_actors(::zopt::Crowd const &self, ::rust::Slice<::ZoptActorState const> states) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_update(::zopt::Crowd const &self, double elapsed_s, ::rust::Slice<::ZoptLocation const> anchors, ::rust::Slice<::ZoptSwap > swaps, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_demand_actor(::zopt::Crowd const &self, ::std::uint64_t actor, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_release_actor(::zopt::Crowd const &self, ::std::uint64_t actor) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_set_holds(::zopt::Crowd const &self, ::std::uint64_t actor, ::std::uint32_t holds) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_set_game_bits(::zopt::Crowd const &self, ::std::uint64_t actor, ::std::uint32_t bits) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_set_health(::zopt::Crowd const &self, ::std::uint64_t actor, float health, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_damage(::zopt::Crowd const &self, ::std::uint64_t actor, float amount, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_record(::zopt::Crowd const &self, ::std::uint64_t actor, ::ZoptCrowdRecord &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_states(::zopt::Crowd const &self, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_cast(::zopt::Crowd const &self, ::ZoptShot const &shot, float age_s, ::rust::Slice<::ZoptCrowdHit > hits, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_stats(::zopt::Crowd const &self, ::ZoptCrowdStats &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Crowd$cxx_crowd_abandon(::zopt::Crowd const &self) noexcept;

::zopt::CrowdView *zopt$cxxbridge1$205$new_crowd_view(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_apply_settings(::zopt::CrowdView const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_set_kind(::zopt::CrowdView const &self, ::std::uint32_t number, ::ZoptCrowdKind const &kind) noexcept;

::std::uint32_t zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_take_in(::zopt::CrowdView const &self, ::rust::Slice<::ZoptNotice const> notices) noexcept;

::std::uint32_t zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_set_has_actor(::zopt::CrowdView const &self, ::std::uint64_t actor, ::std::uint32_t has_actor) noexcept;

::std::uint32_t zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_update(::zopt::CrowdView const &self, double elapsed_s, ::rust::Slice<::ZoptLocation const> eyes, ::rust::Slice<::ZoptActorState const> poses, ::ZoptDrawing &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_write_instances(::zopt::CrowdView const &self, ::rust::Slice<::ZoptInstance > instances, ::rust::Slice<::ZoptInstanceBatch > batches, ::ZoptDrawing &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_cast(::zopt::CrowdView const &self, ::ZoptShot const &shot, ::rust::Slice<::ZoptCrowdHit > hits, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_abandon(::zopt::CrowdView const &self) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_place_wave(::ZoptLocation const &centre, float radius_cm, ::rust::Slice<::ZoptLocation > places) noexcept;

::zopt::Events *zopt$cxxbridge1$205$new_events(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_apply_settings(::zopt::Events const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_update(::zopt::Events const &self, double elapsed_s, ::rust::Slice<::ZoptLocation const> players) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_delivery(::zopt::Events const &self, ::std::uint32_t kind, ::ZoptLocation const &zombie, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_has_reliable_room(::zopt::Events const &self, ::std::uint32_t unacknowledged, ::std::uint32_t capacity, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_max_montages_per_frame(::zopt::Events const &self, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_queue_hits(::zopt::Events const &self, ::std::uint64_t connection_id, ::rust::Slice<::ZoptLocation const> viewers, ::rust::Slice<::ZoptHit const> hits) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_next_hit_message(::zopt::Events const &self, ::ZoptHitChannel const &channel, ::rust::Slice<::std::uint64_t > hit_ids, ::ZoptHitMessage &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_remove_connection(::zopt::Events const &self, ::std::uint64_t connection_id) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_stats(::zopt::Events const &self, ::ZoptEventStats &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Events$cxx_events_abandon(::zopt::Events const &self) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_hit_variant(::std::uint32_t seed, ::std::uint32_t variants, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_montage_start(::ZoptMontageEvent const &event, ::ZoptMontageStart &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_montage_advance(::rust::Slice<::ZoptMontageSection const> sections, ::ZoptPlayhead const &playhead, double elapsed_s, ::ZoptMontageStart &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_watch_montage(::rust::Slice<::ZoptMontageSection const> sections, ::ZoptMontageWatch const &watch, ::ZoptPlayhead const &seen, double elapsed_s, ::ZoptMontageWatch &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_hit_side(double facing_yaw_degrees, double blow_yaw_degrees, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_pick_hit_reaction(::std::uint32_t seed, ::std::uint32_t side, ::rust::Slice<::ZoptHitReaction const> reactions, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_actor_extrapolation_s(float &out) noexcept;

::zopt::Graph *zopt$cxxbridge1$205$new_graph(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_apply_settings(::zopt::Graph const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_class(::zopt::Graph const &self, ::std::uint32_t class_id, ::ZoptTuning const &tuning) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_add_actor(::zopt::Graph const &self, ::ZoptActorState const &state, ::ZoptPlacement const &placement) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_remove_actor(::zopt::Graph const &self, ::std::uint64_t actor) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_placement(::zopt::Graph const &self, ::std::uint64_t actor, ::ZoptPlacement const &placement) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_tuning(::zopt::Graph const &self, ::std::uint64_t actor, ::ZoptTuning const &tuning) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_dormancy(::zopt::Graph const &self, ::std::uint64_t actor, ::std::uint32_t dormancy) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_signal(::zopt::Graph const &self, ::std::uint64_t actor, ::std::uint32_t signal) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_move_actors(::zopt::Graph const &self, ::rust::Slice<::ZoptActorState const> states) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_rates(::zopt::Graph const &self, ::rust::Slice<::ZoptRateChange const> rates) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_add_connection(::zopt::Graph const &self, ::std::uint64_t connection) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_remove_connection(::zopt::Graph const &self, ::std::uint64_t connection) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_link(::zopt::Graph const &self, ::std::uint64_t connection, ::ZoptLink const &link) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_groups(::zopt::Graph const &self, ::std::uint64_t connection, ::rust::Slice<::std::uint32_t const> groups) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_levels(::zopt::Graph const &self, ::std::uint64_t connection, ::rust::Slice<::std::uint32_t const> levels) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_focus(::zopt::Graph const &self, ::std::uint64_t connection, ::rust::Slice<::std::uint64_t const> actors) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_connection_tuning(::zopt::Graph const &self, ::std::uint64_t connection, ::std::uint64_t actor, ::ZoptTuning const &tuning) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_relation(::zopt::Graph const &self, ::std::uint64_t connection, ::std::uint64_t actor, ::std::uint32_t relation) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_holds(::zopt::Graph const &self, ::std::uint64_t connection, ::std::uint64_t actor, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_is_relevant(::zopt::Graph const &self, ::std::uint64_t connection, ::std::uint64_t actor, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_waits_to_enter(::zopt::Graph const &self, ::std::uint64_t connection, ::std::uint64_t actor, ::std::uint32_t is_reliable, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_begin_frame(::zopt::Graph const &self, double elapsed_s) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_gather(::zopt::Graph const &self, ::std::uint64_t connection, ::rust::Slice<::ZoptViewer const> viewers, ::rust::Slice<::ZoptDueActor > sends, ::rust::Slice<::ZoptLeave > leaves, ::ZoptGathered &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_report(::zopt::Graph const &self, ::std::uint64_t connection, ::rust::Slice<::ZoptOutcome const> outcomes) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_ask_why(::zopt::Graph const &self, ::std::uint64_t connection, ::std::uint64_t actor) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_take_answer(::zopt::Graph const &self, ::rust::Slice<::std::uint8_t > text, ::ZoptAnswer &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_stop_recordings(::zopt::Graph const &self) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_recording_status(::zopt::Graph const &self, ::ZoptRecordingStatus &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_take_unnamed(::zopt::Graph const &self, ::rust::Slice<::std::uint64_t > handles, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_name(::zopt::Graph const &self, ::std::uint64_t handle, ::rust::Slice<char const> name) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_set_streaming(::zopt::Graph const &self, ::std::uint64_t connection, ::std::uint32_t mode) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_stream_reserve_bytes(::zopt::Graph const &self, ::std::uint64_t connection, ::std::uint32_t header_bytes, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_stream_time(::zopt::Graph const &self, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_write_stream(::zopt::Graph const &self, ::std::uint64_t connection, ::rust::Slice<::std::uint8_t > bytes, ::rust::Slice<::std::uint32_t > lengths, ::ZoptStreamed &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_acknowledge(::zopt::Graph const &self, ::std::uint64_t connection, ::rust::Slice<::std::uint8_t const> bytes) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_stats(::zopt::Graph const &self, ::ZoptGraphStats &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Graph$cxx_graph_abandon(::zopt::Graph const &self) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_set_log(::ZoptLogSink const &sink) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_set_span_sink(::ZoptSpanSink const &sink) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_check_settings(::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_limit_fov(float claimed_degrees, float &out) noexcept;

::zopt::Manager *zopt$cxxbridge1$205$new_manager(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t net_mode, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_apply_settings(::zopt::Manager const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_set_net_mode(::zopt::Manager const &self, ::std::uint32_t net_mode) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_add_zombie(::zopt::Manager const &self, ::ZoptActorState const &state, ::ZoptZombieProfile const &profile) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_remove_zombie(::zopt::Manager const &self, ::std::uint64_t zombie) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_set_profile(::zopt::Manager const &self, ::std::uint64_t zombie, ::ZoptZombieProfile const &profile) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_set_cull_distance(::zopt::Manager const &self, ::std::uint64_t zombie, float cull_distance_cm) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_corpse_status(::zopt::Manager const &self, ::std::uint32_t savings, double still_s, ::ZoptCorpseStatus &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_move_actors(::zopt::Manager const &self, ::rust::Slice<::ZoptActorState const> states) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_set_legs(::zopt::Manager const &self, ::rust::Slice<::ZoptLeg const> legs) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_update(::zopt::Manager const &self, double elapsed_s, ::rust::Slice<::ZoptObserver const> observers) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_take_changes(::zopt::Manager const &self, ::rust::Slice<::ZoptZombieStatus > changes, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_take_rates(::zopt::Manager const &self, ::rust::Slice<::ZoptRateChange > rates, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_status(::zopt::Manager const &self, ::std::uint64_t zombie, ::ZoptZombieStatus &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_update_animation(::zopt::Manager const &self, double elapsed_s) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_set_in_combat(::zopt::Manager const &self, ::std::uint64_t zombie, ::std::uint32_t is_in_combat) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_set_has_notifies(::zopt::Manager const &self, ::std::uint64_t zombie, ::std::uint32_t has_notifies) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_inactive_animation(::zopt::Manager const &self, float significance, double inactive_s, ::ZoptInactiveAnimation &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_request_pose(::zopt::Manager const &self, ::std::uint64_t zombie, double grace_s) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_find_stale_poses(::zopt::Manager const &self, ::ZoptShot const &shot, ::rust::Slice<::std::uint64_t > zombies, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_take_animations(::zopt::Manager const &self, ::rust::Slice<::ZoptAnimation > animations, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_animation(::zopt::Manager const &self, ::std::uint64_t zombie, ::ZoptAnimation &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_set_wave_targeting(::zopt::Manager const &self, ::std::uint64_t zombie, ::std::uint32_t is_on) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_update_targets(::zopt::Manager const &self, double elapsed_s, ::rust::Slice<::ZoptTarget const> targets) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_take_targets(::zopt::Manager const &self, ::rust::Slice<::ZoptTargetChange > changes, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_target(::zopt::Manager const &self, ::std::uint64_t zombie, ::std::uint64_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_stats(::zopt::Manager const &self, ::ZoptManagerStats &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Manager$cxx_manager_abandon(::zopt::Manager const &self) noexcept;

::zopt::Navigation *zopt$cxxbridge1$205$new_navigation(::zopt::Manager const &manager, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_apply_settings(::zopt::Navigation const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_update(::zopt::Navigation const &self, double elapsed_s, ::rust::Slice<::ZoptLocation const> players) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_take_orders(::zopt::Navigation const &self, ::rust::Slice<::ZoptNavigationOrder > orders, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_begin_wave(::zopt::Navigation const &self, ::std::uint64_t wave_id, ::std::uint32_t zombies, ::rust::Slice<::ZoptLocation const> waypoints) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_end_wave(::zopt::Navigation const &self, ::std::uint64_t wave_id) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_add_zombie(::zopt::Navigation const &self, ::std::uint64_t zombie, ::std::uint64_t wave_id) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_remove_zombie(::zopt::Navigation const &self, ::std::uint64_t zombie) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_report_move(::zopt::Navigation const &self, ::std::uint64_t zombie, ::std::uint32_t outcome) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_set_site(::zopt::Navigation const &self, ::ZoptSite const &site) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_remove_site(::zopt::Navigation const &self, ::std::uint64_t site_id) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_stats(::zopt::Navigation const &self, ::ZoptNavigationStats &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Navigation$cxx_navigation_abandon(::zopt::Navigation const &self) noexcept;

::zopt::Recording *zopt$cxxbridge1$205$new_recording(::zopt::Graph const &graph, ::std::uint32_t kind, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Recording$cxx_recording_read(::zopt::Recording const &self, ::rust::Slice<::std::uint8_t > bytes, ::ZoptRecordingRead &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Recording$cxx_recording_abandon(::zopt::Recording const &self) noexcept;

::zopt::Registry *zopt$cxxbridge1$205$new_registry(::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Registry$cxx_registry_issue(::zopt::Registry const &self, ::std::uint64_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Registry$cxx_registry_release(::zopt::Registry const &self, ::std::uint64_t handle) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Registry$cxx_registry_is_live(::zopt::Registry const &self, ::std::uint64_t handle, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Registry$cxx_registry_abandon(::zopt::Registry const &self) noexcept;

::zopt::StreamDecoder *zopt$cxxbridge1$205$new_stream_decoder(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_apply_settings(::zopt::StreamDecoder const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_watch(::zopt::StreamDecoder const &self, ::std::uint64_t actor, ::std::uint32_t entered_at) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_forget(::zopt::StreamDecoder const &self, ::std::uint64_t actor) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_receive(::zopt::StreamDecoder const &self, ::rust::Slice<::std::uint8_t const> message, double now_s) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_take_notices(::zopt::StreamDecoder const &self, ::rust::Slice<::ZoptNotice > notices, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_most_shown(::zopt::StreamDecoder const &self, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_acknowledge(::zopt::StreamDecoder const &self, ::rust::Slice<::std::uint8_t > bytes, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_render_time_s(::zopt::StreamDecoder const &self, double now_s, double &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_show(::zopt::StreamDecoder const &self, double render_time_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_extrapolate(::zopt::StreamDecoder const &self, double render_time_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_abandon(::zopt::StreamDecoder const &self) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_stream_room(::ZoptStreamLink const &link, ::ZoptStreamRoom &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_stream_rules(::ZoptStreamRules &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$cxx_find_visible_moves(::rust::Slice<::ZoptViewer const> viewers, ::rust::Slice<::ZoptActorState const> posed, ::rust::Slice<::ZoptActorState const> placed, ::rust::Slice<::std::uint8_t > due) noexcept;

::zopt::UroGovernor *zopt$cxxbridge1$205$new_uro_governor(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$UroGovernor$cxx_uro_governor_apply_settings(::zopt::UroGovernor const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$UroGovernor$cxx_uro_governor_update(::zopt::UroGovernor const &self, double elapsed_s, bool &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$UroGovernor$cxx_uro_governor_decide(::zopt::UroGovernor const &self, ::std::uint32_t mesh, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$UroGovernor$cxx_uro_governor_abandon(::zopt::UroGovernor const &self) noexcept;

::zopt::Walk *zopt$cxxbridge1$205$new_walk(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_apply_settings(::zopt::Walk const &self, ::rust::Slice<char const> settings) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_set_tile(::zopt::Walk const &self, ::std::uint64_t tile_id, ::rust::Slice<::ZoptLocation const> corners, ::rust::Slice<::std::uint32_t const> corner_counts, ::rust::Slice<::ZoptGroundLink const> links) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_remove_tile(::zopt::Walk const &self, ::std::uint64_t tile_id) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_clear_ground(::zopt::Walk const &self) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_choose_tiles(::zopt::Walk const &self, ::rust::Slice<::ZoptLocation const> centres, ::rust::Slice<::std::uint32_t > chosen, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_invokers(::zopt::Walk const &self, ::rust::Slice<::ZoptGroundInvoker > invokers, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_nearest_ground(::zopt::Walk const &self, ::ZoptLocation const &location, double within_cm, ::ZoptGroundPoint &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_add(::zopt::Walk const &self, ::ZoptActorState const &state, ::ZoptWalkerBody const &body) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_remove(::zopt::Walk const &self, ::std::uint64_t walker) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_set_targets(::zopt::Walk const &self, ::rust::Slice<::ZoptLocation const> targets) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_set_obstacles(::zopt::Walk const &self, ::rust::Slice<::ZoptWalkObstacle const> obstacles) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_count(::zopt::Walk const &self, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_update(::zopt::Walk const &self, double elapsed_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_status(::zopt::Walk const &self, ::std::uint64_t walker, ::std::uint32_t &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_stats(::zopt::Walk const &self, ::ZoptWalkStats &out) noexcept;

::std::uint32_t zopt$cxxbridge1$205$Walk$cxx_walk_abandon(::zopt::Walk const &self) noexcept;
} // extern "C"

::std::size_t QueryCache::layout::size() noexcept {
  return zopt$cxxbridge1$205$QueryCache$operator$sizeof();
}

::std::size_t QueryCache::layout::align() noexcept {
  return zopt$cxxbridge1$205$QueryCache$operator$alignof();
}

::std::size_t Crowd::layout::size() noexcept {
  return zopt$cxxbridge1$205$Crowd$operator$sizeof();
}

::std::size_t Crowd::layout::align() noexcept {
  return zopt$cxxbridge1$205$Crowd$operator$alignof();
}

::std::size_t CrowdView::layout::size() noexcept {
  return zopt$cxxbridge1$205$CrowdView$operator$sizeof();
}

::std::size_t CrowdView::layout::align() noexcept {
  return zopt$cxxbridge1$205$CrowdView$operator$alignof();
}

::std::size_t Events::layout::size() noexcept {
  return zopt$cxxbridge1$205$Events$operator$sizeof();
}

::std::size_t Events::layout::align() noexcept {
  return zopt$cxxbridge1$205$Events$operator$alignof();
}

::std::size_t Graph::layout::size() noexcept {
  return zopt$cxxbridge1$205$Graph$operator$sizeof();
}

::std::size_t Graph::layout::align() noexcept {
  return zopt$cxxbridge1$205$Graph$operator$alignof();
}

::std::size_t Manager::layout::size() noexcept {
  return zopt$cxxbridge1$205$Manager$operator$sizeof();
}

::std::size_t Manager::layout::align() noexcept {
  return zopt$cxxbridge1$205$Manager$operator$alignof();
}

::std::size_t Navigation::layout::size() noexcept {
  return zopt$cxxbridge1$205$Navigation$operator$sizeof();
}

::std::size_t Navigation::layout::align() noexcept {
  return zopt$cxxbridge1$205$Navigation$operator$alignof();
}

::std::size_t Recording::layout::size() noexcept {
  return zopt$cxxbridge1$205$Recording$operator$sizeof();
}

::std::size_t Recording::layout::align() noexcept {
  return zopt$cxxbridge1$205$Recording$operator$alignof();
}

::std::size_t Registry::layout::size() noexcept {
  return zopt$cxxbridge1$205$Registry$operator$sizeof();
}

::std::size_t Registry::layout::align() noexcept {
  return zopt$cxxbridge1$205$Registry$operator$alignof();
}

::std::size_t StreamDecoder::layout::size() noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$operator$sizeof();
}

::std::size_t StreamDecoder::layout::align() noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$operator$alignof();
}

::std::size_t UroGovernor::layout::size() noexcept {
  return zopt$cxxbridge1$205$UroGovernor$operator$sizeof();
}

::std::size_t UroGovernor::layout::align() noexcept {
  return zopt$cxxbridge1$205$UroGovernor$operator$alignof();
}

::std::size_t Walk::layout::size() noexcept {
  return zopt$cxxbridge1$205$Walk$operator$sizeof();
}

::std::size_t Walk::layout::align() noexcept {
  return zopt$cxxbridge1$205$Walk$operator$alignof();
}

// Makes an empty cache. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::QueryCache> new_query_cache(::zopt::Manager const &manager, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::QueryCache>::from_raw(zopt$cxxbridge1$205$new_query_cache(manager, settings, status));
}

::std::uint32_t QueryCache::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_apply_settings(*this, settings);
}

::std::uint32_t QueryCache::update(double elapsed_s) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_update(*this, elapsed_s);
}

::std::uint32_t QueryCache::report_actors(::rust::Slice<::ZoptActorReport const> reports) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_report_actors(*this, reports);
}

::std::uint32_t QueryCache::ask(::ZoptQuestion const &question, ::rust::Slice<::ZoptQueryParameter const> parameters, ::ZoptReply &out) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_ask(*this, question, parameters, out);
}

::std::uint32_t QueryCache::select_items(::std::uint32_t selection, ::rust::Slice<float const> scores, ::std::uint64_t seed, ::rust::Slice<::std::uint32_t > indices, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_select_items(*this, selection, scores, seed, indices, out);
}

::std::uint32_t QueryCache::finish(::std::uint64_t ticket, ::rust::Slice<::ZoptAnswerItem const> items) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_finish(*this, ticket, items);
}

::std::uint32_t QueryCache::cancel(::std::uint64_t ticket) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_cancel(*this, ticket);
}

::std::uint32_t QueryCache::take_replies(::rust::Slice<::ZoptReply > replies, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_take_replies(*this, replies, out);
}

::std::uint32_t QueryCache::forget_actor(::std::uint64_t actor) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_forget_actor(*this, actor);
}

::std::uint32_t QueryCache::clear_area(double x_cm, double y_cm, double z_cm, double radius_cm) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_clear_area(*this, x_cm, y_cm, z_cm, radius_cm);
}

::std::uint32_t QueryCache::query_stats(::rust::Slice<::ZoptQueryStats > templates, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_query_stats(*this, templates, out);
}

::std::uint32_t QueryCache::reset_query_stats() const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_reset_query_stats(*this);
}

::std::uint32_t QueryCache::stats(::ZoptCacheStats &out) const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_stats(*this, out);
}

::std::uint32_t QueryCache::abandon() const noexcept {
  return zopt$cxxbridge1$205$QueryCache$cxx_query_cache_abandon(*this);
}

// Makes a crowd without records. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::Crowd> new_crowd(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::Crowd>::from_raw(zopt$cxxbridge1$205$new_crowd(registry, settings, status));
}

::std::uint32_t Crowd::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_apply_settings(*this, settings);
}

::std::uint32_t Crowd::set_kind(::std::uint32_t number, ::ZoptCrowdKind const &kind) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_set_kind(*this, number, kind);
}

::std::uint32_t Crowd::add(::ZoptActorState const &state, ::std::uint32_t kind, ::ZoptCrowdRecord &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_add(*this, state, kind, out);
}

::std::uint32_t Crowd::remove(::std::uint64_t actor) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_remove(*this, actor);
}

::std::uint32_t Crowd::move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_move_actors(*this, states);
}

::std::uint32_t Crowd::update(double elapsed_s, ::rust::Slice<::ZoptLocation const> anchors, ::rust::Slice<::ZoptSwap > swaps, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_update(*this, elapsed_s, anchors, swaps, out);
}

::std::uint32_t Crowd::demand_actor(::std::uint64_t actor, bool &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_demand_actor(*this, actor, out);
}

::std::uint32_t Crowd::release_actor(::std::uint64_t actor) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_release_actor(*this, actor);
}

::std::uint32_t Crowd::set_holds(::std::uint64_t actor, ::std::uint32_t holds) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_set_holds(*this, actor, holds);
}

::std::uint32_t Crowd::set_game_bits(::std::uint64_t actor, ::std::uint32_t bits) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_set_game_bits(*this, actor, bits);
}

::std::uint32_t Crowd::set_health(::std::uint64_t actor, float health, bool &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_set_health(*this, actor, health, out);
}

::std::uint32_t Crowd::damage(::std::uint64_t actor, float amount, bool &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_damage(*this, actor, amount, out);
}

::std::uint32_t Crowd::record(::std::uint64_t actor, ::ZoptCrowdRecord &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_record(*this, actor, out);
}

::std::uint32_t Crowd::states(::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_states(*this, states, out);
}

::std::uint32_t Crowd::cast(::ZoptShot const &shot, float age_s, ::rust::Slice<::ZoptCrowdHit > hits, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_cast(*this, shot, age_s, hits, out);
}

::std::uint32_t Crowd::stats(::ZoptCrowdStats &out) const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_stats(*this, out);
}

::std::uint32_t Crowd::abandon() const noexcept {
  return zopt$cxxbridge1$205$Crowd$cxx_crowd_abandon(*this);
}

// Makes a view that shows nothing. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::CrowdView> new_crowd_view(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::CrowdView>::from_raw(zopt$cxxbridge1$205$new_crowd_view(settings, status));
}

::std::uint32_t CrowdView::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_apply_settings(*this, settings);
}

::std::uint32_t CrowdView::set_kind(::std::uint32_t number, ::ZoptCrowdKind const &kind) const noexcept {
  return zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_set_kind(*this, number, kind);
}

::std::uint32_t CrowdView::take_in(::rust::Slice<::ZoptNotice const> notices) const noexcept {
  return zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_take_in(*this, notices);
}

::std::uint32_t CrowdView::set_has_actor(::std::uint64_t actor, ::std::uint32_t has_actor) const noexcept {
  return zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_set_has_actor(*this, actor, has_actor);
}

::std::uint32_t CrowdView::update(double elapsed_s, ::rust::Slice<::ZoptLocation const> eyes, ::rust::Slice<::ZoptActorState const> poses, ::ZoptDrawing &out) const noexcept {
  return zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_update(*this, elapsed_s, eyes, poses, out);
}

::std::uint32_t CrowdView::write_instances(::rust::Slice<::ZoptInstance > instances, ::rust::Slice<::ZoptInstanceBatch > batches, ::ZoptDrawing &out) const noexcept {
  return zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_write_instances(*this, instances, batches, out);
}

::std::uint32_t CrowdView::cast(::ZoptShot const &shot, ::rust::Slice<::ZoptCrowdHit > hits, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_cast(*this, shot, hits, out);
}

::std::uint32_t CrowdView::abandon() const noexcept {
  return zopt$cxxbridge1$205$CrowdView$cxx_crowd_view_abandon(*this);
}

// Spreads as many places as the array holds evenly over a level disc, for the records of a wave.
::std::uint32_t place_wave(::ZoptLocation const &centre, float radius_cm, ::rust::Slice<::ZoptLocation > places) noexcept {
  return zopt$cxxbridge1$205$cxx_place_wave(centre, radius_cm, places);
}

// Makes one that knows no players. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::Events> new_events(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::Events>::from_raw(zopt$cxxbridge1$205$new_events(settings, status));
}

::std::uint32_t Events::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_apply_settings(*this, settings);
}

::std::uint32_t Events::update(double elapsed_s, ::rust::Slice<::ZoptLocation const> players) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_update(*this, elapsed_s, players);
}

::std::uint32_t Events::delivery(::std::uint32_t kind, ::ZoptLocation const &zombie, ::std::uint32_t &out) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_delivery(*this, kind, zombie, out);
}

::std::uint32_t Events::has_reliable_room(::std::uint32_t unacknowledged, ::std::uint32_t capacity, bool &out) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_has_reliable_room(*this, unacknowledged, capacity, out);
}

::std::uint32_t Events::max_montages_per_frame(::std::uint32_t &out) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_max_montages_per_frame(*this, out);
}

::std::uint32_t Events::queue_hits(::std::uint64_t connection_id, ::rust::Slice<::ZoptLocation const> viewers, ::rust::Slice<::ZoptHit const> hits) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_queue_hits(*this, connection_id, viewers, hits);
}

::std::uint32_t Events::next_hit_message(::ZoptHitChannel const &channel, ::rust::Slice<::std::uint64_t > hit_ids, ::ZoptHitMessage &out) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_next_hit_message(*this, channel, hit_ids, out);
}

::std::uint32_t Events::remove_connection(::std::uint64_t connection_id) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_remove_connection(*this, connection_id);
}

::std::uint32_t Events::stats(::ZoptEventStats &out) const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_stats(*this, out);
}

::std::uint32_t Events::abandon() const noexcept {
  return zopt$cxxbridge1$205$Events$cxx_events_abandon(*this);
}

// Picks one of `variants` hit reactions, from 0. Every platform and every version picks the same for a seed.
::std::uint32_t hit_variant(::std::uint32_t seed, ::std::uint32_t variants, ::std::uint32_t &out) noexcept {
  return zopt$cxxbridge1$205$cxx_hit_variant(seed, variants, out);
}

// Gives whether a client plays a montage that the server may have started a while ago, and from where.
::std::uint32_t montage_start(::ZoptMontageEvent const &event, ::ZoptMontageStart &out) noexcept {
  return zopt$cxxbridge1$205$cxx_montage_start(event, out);
}

// Gives where a montage is `elapsed_s` later, if it keeps its course through its sections, or that it is over.
::std::uint32_t montage_advance(::rust::Slice<::ZoptMontageSection const> sections, ::ZoptPlayhead const &playhead, double elapsed_s, ::ZoptMontageStart &out) noexcept {
  return zopt$cxxbridge1$205$cxx_montage_advance(sections, playhead, elapsed_s, out);
}

// Takes in where a montage is seen now, `elapsed_s` after `watch` was made, and gives the next watch.
::std::uint32_t watch_montage(::rust::Slice<::ZoptMontageSection const> sections, ::ZoptMontageWatch const &watch, ::ZoptPlayhead const &seen, double elapsed_s, ::ZoptMontageWatch &out) noexcept {
  return zopt$cxxbridge1$205$cxx_watch_montage(sections, watch, seen, elapsed_s, out);
}

// Gives the side of a zombie struck by a blow that travels along `blow_yaw_degrees`.
::std::uint32_t hit_side(double facing_yaw_degrees, double blow_yaw_degrees, ::std::uint32_t &out) noexcept {
  return zopt$cxxbridge1$205$cxx_hit_side(facing_yaw_degrees, blow_yaw_degrees, out);
}

// Picks among the reactions that fit a hit best, by its seed, and gives its place. Every platform picks the same.
::std::uint32_t pick_hit_reaction(::std::uint32_t seed, ::std::uint32_t side, ::rust::Slice<::ZoptHitReaction const> reactions, ::std::uint32_t &out) noexcept {
  return zopt$cxxbridge1$205$cxx_pick_hit_reaction(seed, side, reactions, out);
}

// For how many seconds a client is to move a zombie on after the last update of its actor.
::std::uint32_t actor_extrapolation_s(float &out) noexcept {
  return zopt$cxxbridge1$205$cxx_actor_extrapolation_s(out);
}

// Makes an empty graph. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::Graph> new_graph(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::Graph>::from_raw(zopt$cxxbridge1$205$new_graph(registry, settings, status));
}

::std::uint32_t Graph::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_apply_settings(*this, settings);
}

::std::uint32_t Graph::set_class(::std::uint32_t class_id, ::ZoptTuning const &tuning) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_class(*this, class_id, tuning);
}

::std::uint32_t Graph::add_actor(::ZoptActorState const &state, ::ZoptPlacement const &placement) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_add_actor(*this, state, placement);
}

::std::uint32_t Graph::remove_actor(::std::uint64_t actor) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_remove_actor(*this, actor);
}

::std::uint32_t Graph::set_placement(::std::uint64_t actor, ::ZoptPlacement const &placement) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_placement(*this, actor, placement);
}

::std::uint32_t Graph::set_tuning(::std::uint64_t actor, ::ZoptTuning const &tuning) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_tuning(*this, actor, tuning);
}

::std::uint32_t Graph::set_dormancy(::std::uint64_t actor, ::std::uint32_t dormancy) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_dormancy(*this, actor, dormancy);
}

::std::uint32_t Graph::signal(::std::uint64_t actor, ::std::uint32_t signal) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_signal(*this, actor, signal);
}

::std::uint32_t Graph::move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_move_actors(*this, states);
}

::std::uint32_t Graph::set_rates(::rust::Slice<::ZoptRateChange const> rates) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_rates(*this, rates);
}

::std::uint32_t Graph::add_connection(::std::uint64_t connection) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_add_connection(*this, connection);
}

::std::uint32_t Graph::remove_connection(::std::uint64_t connection) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_remove_connection(*this, connection);
}

::std::uint32_t Graph::set_link(::std::uint64_t connection, ::ZoptLink const &link) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_link(*this, connection, link);
}

::std::uint32_t Graph::set_groups(::std::uint64_t connection, ::rust::Slice<::std::uint32_t const> groups) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_groups(*this, connection, groups);
}

::std::uint32_t Graph::set_levels(::std::uint64_t connection, ::rust::Slice<::std::uint32_t const> levels) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_levels(*this, connection, levels);
}

::std::uint32_t Graph::set_focus(::std::uint64_t connection, ::rust::Slice<::std::uint64_t const> actors) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_focus(*this, connection, actors);
}

::std::uint32_t Graph::set_connection_tuning(::std::uint64_t connection, ::std::uint64_t actor, ::ZoptTuning const &tuning) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_connection_tuning(*this, connection, actor, tuning);
}

::std::uint32_t Graph::set_relation(::std::uint64_t connection, ::std::uint64_t actor, ::std::uint32_t relation) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_relation(*this, connection, actor, relation);
}

::std::uint32_t Graph::holds(::std::uint64_t connection, ::std::uint64_t actor, bool &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_holds(*this, connection, actor, out);
}

::std::uint32_t Graph::is_relevant(::std::uint64_t connection, ::std::uint64_t actor, bool &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_is_relevant(*this, connection, actor, out);
}

::std::uint32_t Graph::waits_to_enter(::std::uint64_t connection, ::std::uint64_t actor, ::std::uint32_t is_reliable, bool &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_waits_to_enter(*this, connection, actor, is_reliable, out);
}

::std::uint32_t Graph::begin_frame(double elapsed_s) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_begin_frame(*this, elapsed_s);
}

::std::uint32_t Graph::gather(::std::uint64_t connection, ::rust::Slice<::ZoptViewer const> viewers, ::rust::Slice<::ZoptDueActor > sends, ::rust::Slice<::ZoptLeave > leaves, ::ZoptGathered &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_gather(*this, connection, viewers, sends, leaves, out);
}

::std::uint32_t Graph::report(::std::uint64_t connection, ::rust::Slice<::ZoptOutcome const> outcomes) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_report(*this, connection, outcomes);
}

::std::uint32_t Graph::ask_why(::std::uint64_t connection, ::std::uint64_t actor) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_ask_why(*this, connection, actor);
}

::std::uint32_t Graph::take_answer(::rust::Slice<::std::uint8_t > text, ::ZoptAnswer &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_take_answer(*this, text, out);
}

::std::uint32_t Graph::stop_recordings() const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_stop_recordings(*this);
}

::std::uint32_t Graph::recording_status(::ZoptRecordingStatus &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_recording_status(*this, out);
}

::std::uint32_t Graph::take_unnamed(::rust::Slice<::std::uint64_t > handles, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_take_unnamed(*this, handles, out);
}

::std::uint32_t Graph::set_name(::std::uint64_t handle, ::rust::Slice<char const> name) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_name(*this, handle, name);
}

::std::uint32_t Graph::set_streaming(::std::uint64_t connection, ::std::uint32_t mode) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_set_streaming(*this, connection, mode);
}

::std::uint32_t Graph::stream_reserve_bytes(::std::uint64_t connection, ::std::uint32_t header_bytes, ::std::uint32_t &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_stream_reserve_bytes(*this, connection, header_bytes, out);
}

::std::uint32_t Graph::stream_time(::std::uint32_t &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_stream_time(*this, out);
}

::std::uint32_t Graph::write_stream(::std::uint64_t connection, ::rust::Slice<::std::uint8_t > bytes, ::rust::Slice<::std::uint32_t > lengths, ::ZoptStreamed &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_write_stream(*this, connection, bytes, lengths, out);
}

::std::uint32_t Graph::acknowledge(::std::uint64_t connection, ::rust::Slice<::std::uint8_t const> bytes) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_acknowledge(*this, connection, bytes);
}

::std::uint32_t Graph::stats(::ZoptGraphStats &out) const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_stats(*this, out);
}

::std::uint32_t Graph::abandon() const noexcept {
  return zopt$cxxbridge1$205$Graph$cxx_graph_abandon(*this);
}

// Sends the messages of every object to `sink`. Once this returns, the old callback is not running and never will.
::std::uint32_t set_log(::ZoptLogSink const &sink) noexcept {
  return zopt$cxxbridge1$205$cxx_set_log(sink);
}

// Sends the profiler scopes of every object to `sink`, or ends them if its callbacks are null. It is cheap enough to
// call in each frame. Once this returns, every scope of the old sink is closed, and that gets no more.
::std::uint32_t set_span_sink(::ZoptSpanSink const &sink) noexcept {
  return zopt$cxxbridge1$205$cxx_set_span_sink(sink);
}

// Checks a TOML text of settings without applying it.
::std::uint32_t check_settings(::rust::Slice<char const> settings) noexcept {
  return zopt$cxxbridge1$205$cxx_check_settings(settings);
}

// Gives the field of view to use for a client that claims this one: from 4 to 170 degrees.
::std::uint32_t limit_fov(float claimed_degrees, float &out) noexcept {
  return zopt$cxxbridge1$205$cxx_limit_fov(claimed_degrees, out);
}

// Makes a manager without zombies. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::Manager> new_manager(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t net_mode, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::Manager>::from_raw(zopt$cxxbridge1$205$new_manager(registry, settings, net_mode, status));
}

::std::uint32_t Manager::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_apply_settings(*this, settings);
}

::std::uint32_t Manager::set_net_mode(::std::uint32_t net_mode) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_set_net_mode(*this, net_mode);
}

::std::uint32_t Manager::add_zombie(::ZoptActorState const &state, ::ZoptZombieProfile const &profile) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_add_zombie(*this, state, profile);
}

::std::uint32_t Manager::remove_zombie(::std::uint64_t zombie) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_remove_zombie(*this, zombie);
}

::std::uint32_t Manager::set_profile(::std::uint64_t zombie, ::ZoptZombieProfile const &profile) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_set_profile(*this, zombie, profile);
}

::std::uint32_t Manager::set_cull_distance(::std::uint64_t zombie, float cull_distance_cm) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_set_cull_distance(*this, zombie, cull_distance_cm);
}

::std::uint32_t Manager::corpse_status(::std::uint32_t savings, double still_s, ::ZoptCorpseStatus &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_corpse_status(*this, savings, still_s, out);
}

::std::uint32_t Manager::move_actors(::rust::Slice<::ZoptActorState const> states) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_move_actors(*this, states);
}

::std::uint32_t Manager::set_legs(::rust::Slice<::ZoptLeg const> legs) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_set_legs(*this, legs);
}

::std::uint32_t Manager::update(double elapsed_s, ::rust::Slice<::ZoptObserver const> observers) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_update(*this, elapsed_s, observers);
}

::std::uint32_t Manager::take_changes(::rust::Slice<::ZoptZombieStatus > changes, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_take_changes(*this, changes, out);
}

::std::uint32_t Manager::take_rates(::rust::Slice<::ZoptRateChange > rates, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_take_rates(*this, rates, out);
}

::std::uint32_t Manager::status(::std::uint64_t zombie, ::ZoptZombieStatus &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_status(*this, zombie, out);
}

::std::uint32_t Manager::update_animation(double elapsed_s) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_update_animation(*this, elapsed_s);
}

::std::uint32_t Manager::set_in_combat(::std::uint64_t zombie, ::std::uint32_t is_in_combat) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_set_in_combat(*this, zombie, is_in_combat);
}

::std::uint32_t Manager::set_has_notifies(::std::uint64_t zombie, ::std::uint32_t has_notifies) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_set_has_notifies(*this, zombie, has_notifies);
}

::std::uint32_t Manager::inactive_animation(float significance, double inactive_s, ::ZoptInactiveAnimation &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_inactive_animation(*this, significance, inactive_s, out);
}

::std::uint32_t Manager::request_pose(::std::uint64_t zombie, double grace_s) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_request_pose(*this, zombie, grace_s);
}

::std::uint32_t Manager::find_stale_poses(::ZoptShot const &shot, ::rust::Slice<::std::uint64_t > zombies, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_find_stale_poses(*this, shot, zombies, out);
}

::std::uint32_t Manager::take_animations(::rust::Slice<::ZoptAnimation > animations, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_take_animations(*this, animations, out);
}

::std::uint32_t Manager::animation(::std::uint64_t zombie, ::ZoptAnimation &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_animation(*this, zombie, out);
}

::std::uint32_t Manager::set_wave_targeting(::std::uint64_t zombie, ::std::uint32_t is_on) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_set_wave_targeting(*this, zombie, is_on);
}

::std::uint32_t Manager::update_targets(double elapsed_s, ::rust::Slice<::ZoptTarget const> targets) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_update_targets(*this, elapsed_s, targets);
}

::std::uint32_t Manager::take_targets(::rust::Slice<::ZoptTargetChange > changes, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_take_targets(*this, changes, out);
}

::std::uint32_t Manager::target(::std::uint64_t zombie, ::std::uint64_t &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_target(*this, zombie, out);
}

::std::uint32_t Manager::stats(::ZoptManagerStats &out) const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_stats(*this, out);
}

::std::uint32_t Manager::abandon() const noexcept {
  return zopt$cxxbridge1$205$Manager$cxx_manager_abandon(*this);
}

// Makes one without zombies, waves or sites. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::Navigation> new_navigation(::zopt::Manager const &manager, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::Navigation>::from_raw(zopt$cxxbridge1$205$new_navigation(manager, settings, status));
}

::std::uint32_t Navigation::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_apply_settings(*this, settings);
}

::std::uint32_t Navigation::update(double elapsed_s, ::rust::Slice<::ZoptLocation const> players) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_update(*this, elapsed_s, players);
}

::std::uint32_t Navigation::take_orders(::rust::Slice<::ZoptNavigationOrder > orders, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_take_orders(*this, orders, out);
}

::std::uint32_t Navigation::begin_wave(::std::uint64_t wave_id, ::std::uint32_t zombies, ::rust::Slice<::ZoptLocation const> waypoints) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_begin_wave(*this, wave_id, zombies, waypoints);
}

::std::uint32_t Navigation::end_wave(::std::uint64_t wave_id) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_end_wave(*this, wave_id);
}

::std::uint32_t Navigation::add_zombie(::std::uint64_t zombie, ::std::uint64_t wave_id) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_add_zombie(*this, zombie, wave_id);
}

::std::uint32_t Navigation::remove_zombie(::std::uint64_t zombie) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_remove_zombie(*this, zombie);
}

::std::uint32_t Navigation::report_move(::std::uint64_t zombie, ::std::uint32_t outcome) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_report_move(*this, zombie, outcome);
}

::std::uint32_t Navigation::set_site(::ZoptSite const &site) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_set_site(*this, site);
}

::std::uint32_t Navigation::remove_site(::std::uint64_t site_id) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_remove_site(*this, site_id);
}

::std::uint32_t Navigation::stats(::ZoptNavigationStats &out) const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_stats(*this, out);
}

::std::uint32_t Navigation::abandon() const noexcept {
  return zopt$cxxbridge1$205$Navigation$cxx_navigation_abandon(*this);
}

// Starts to record a graph from its next frame, or takes its recent past.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::Recording> new_recording(::zopt::Graph const &graph, ::std::uint32_t kind, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::Recording>::from_raw(zopt$cxxbridge1$205$new_recording(graph, kind, status));
}

::std::uint32_t Recording::read(::rust::Slice<::std::uint8_t > bytes, ::ZoptRecordingRead &out) const noexcept {
  return zopt$cxxbridge1$205$Recording$cxx_recording_read(*this, bytes, out);
}

::std::uint32_t Recording::abandon() const noexcept {
  return zopt$cxxbridge1$205$Recording$cxx_recording_abandon(*this);
}

// Makes a registry. Objects made from it refuse the handles of any other.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::Registry> new_registry(::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::Registry>::from_raw(zopt$cxxbridge1$205$new_registry(status));
}

::std::uint32_t Registry::issue(::std::uint64_t &out) const noexcept {
  return zopt$cxxbridge1$205$Registry$cxx_registry_issue(*this, out);
}

::std::uint32_t Registry::release(::std::uint64_t handle) const noexcept {
  return zopt$cxxbridge1$205$Registry$cxx_registry_release(*this, handle);
}

::std::uint32_t Registry::is_live(::std::uint64_t handle, bool &out) const noexcept {
  return zopt$cxxbridge1$205$Registry$cxx_registry_is_live(*this, handle, out);
}

::std::uint32_t Registry::abandon() const noexcept {
  return zopt$cxxbridge1$205$Registry$cxx_registry_abandon(*this);
}

// Makes a decoder that has heard nothing. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::StreamDecoder> new_stream_decoder(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::StreamDecoder>::from_raw(zopt$cxxbridge1$205$new_stream_decoder(settings, status));
}

::std::uint32_t StreamDecoder::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_apply_settings(*this, settings);
}

::std::uint32_t StreamDecoder::watch(::std::uint64_t actor, ::std::uint32_t entered_at) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_watch(*this, actor, entered_at);
}

::std::uint32_t StreamDecoder::forget(::std::uint64_t actor) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_forget(*this, actor);
}

::std::uint32_t StreamDecoder::receive(::rust::Slice<::std::uint8_t const> message, double now_s) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_receive(*this, message, now_s);
}

::std::uint32_t StreamDecoder::take_notices(::rust::Slice<::ZoptNotice > notices, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_take_notices(*this, notices, out);
}

::std::uint32_t StreamDecoder::most_shown(::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_most_shown(*this, out);
}

::std::uint32_t StreamDecoder::acknowledge(::rust::Slice<::std::uint8_t > bytes, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_acknowledge(*this, bytes, out);
}

::std::uint32_t StreamDecoder::render_time_s(double now_s, double &out) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_render_time_s(*this, now_s, out);
}

::std::uint32_t StreamDecoder::show(double render_time_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_show(*this, render_time_s, states, out);
}

::std::uint32_t StreamDecoder::extrapolate(double render_time_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_extrapolate(*this, render_time_s, states, out);
}

::std::uint32_t StreamDecoder::abandon() const noexcept {
  return zopt$cxxbridge1$205$StreamDecoder$cxx_stream_decoder_abandon(*this);
}

// Gives the lengths of the arrays to pass to a graph's `write_stream`, so that the engine neither drops nor delays a
// message.
::std::uint32_t stream_room(::ZoptStreamLink const &link, ::ZoptStreamRoom &out) noexcept {
  return zopt$cxxbridge1$205$cxx_stream_room(link, out);
}

// Gives the fixed values by which a host runs the stream.
::std::uint32_t stream_rules(::ZoptStreamRules &out) noexcept {
  return zopt$cxxbridge1$205$cxx_stream_rules(out);
}

// Sets `due` to 1 for each zombie whose move from where it is `placed` to where a decoder has `posed` it could be
// seen, and to 0 for those that can wait. The three arrays have one length.
::std::uint32_t find_visible_moves(::rust::Slice<::ZoptViewer const> viewers, ::rust::Slice<::ZoptActorState const> posed, ::rust::Slice<::ZoptActorState const> placed, ::rust::Slice<::std::uint8_t > due) noexcept {
  return zopt$cxxbridge1$205$cxx_find_visible_moves(viewers, posed, placed, due);
}

// Makes a governor. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::UroGovernor> new_uro_governor(::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::UroGovernor>::from_raw(zopt$cxxbridge1$205$new_uro_governor(settings, status));
}

::std::uint32_t UroGovernor::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$UroGovernor$cxx_uro_governor_apply_settings(*this, settings);
}

::std::uint32_t UroGovernor::update(double elapsed_s, bool &out) const noexcept {
  return zopt$cxxbridge1$205$UroGovernor$cxx_uro_governor_update(*this, elapsed_s, out);
}

::std::uint32_t UroGovernor::decide(::std::uint32_t mesh, ::std::uint32_t &out) const noexcept {
  return zopt$cxxbridge1$205$UroGovernor$cxx_uro_governor_decide(*this, mesh, out);
}

::std::uint32_t UroGovernor::abandon() const noexcept {
  return zopt$cxxbridge1$205$UroGovernor$cxx_uro_governor_abandon(*this);
}

// Makes one without ground, targets or walkers. `settings` is TOML, and what it leaves out has its default.
// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
::rust::Box<::zopt::Walk> new_walk(::zopt::Registry const &registry, ::rust::Slice<char const> settings, ::std::uint32_t &status) noexcept {
  return ::rust::Box<::zopt::Walk>::from_raw(zopt$cxxbridge1$205$new_walk(registry, settings, status));
}

::std::uint32_t Walk::apply_settings(::rust::Slice<char const> settings) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_apply_settings(*this, settings);
}

::std::uint32_t Walk::set_tile(::std::uint64_t tile_id, ::rust::Slice<::ZoptLocation const> corners, ::rust::Slice<::std::uint32_t const> corner_counts, ::rust::Slice<::ZoptGroundLink const> links) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_set_tile(*this, tile_id, corners, corner_counts, links);
}

::std::uint32_t Walk::remove_tile(::std::uint64_t tile_id) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_remove_tile(*this, tile_id);
}

::std::uint32_t Walk::clear_ground() const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_clear_ground(*this);
}

::std::uint32_t Walk::choose_tiles(::rust::Slice<::ZoptLocation const> centres, ::rust::Slice<::std::uint32_t > chosen, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_choose_tiles(*this, centres, chosen, out);
}

::std::uint32_t Walk::invokers(::rust::Slice<::ZoptGroundInvoker > invokers, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_invokers(*this, invokers, out);
}

::std::uint32_t Walk::nearest_ground(::ZoptLocation const &location, double within_cm, ::ZoptGroundPoint &out) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_nearest_ground(*this, location, within_cm, out);
}

::std::uint32_t Walk::add(::ZoptActorState const &state, ::ZoptWalkerBody const &body) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_add(*this, state, body);
}

::std::uint32_t Walk::remove(::std::uint64_t walker) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_remove(*this, walker);
}

::std::uint32_t Walk::set_targets(::rust::Slice<::ZoptLocation const> targets) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_set_targets(*this, targets);
}

::std::uint32_t Walk::set_obstacles(::rust::Slice<::ZoptWalkObstacle const> obstacles) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_set_obstacles(*this, obstacles);
}

::std::uint32_t Walk::count(::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_count(*this, out);
}

::std::uint32_t Walk::update(double elapsed_s, ::rust::Slice<::ZoptActorState > states, ::std::size_t &out) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_update(*this, elapsed_s, states, out);
}

::std::uint32_t Walk::status(::std::uint64_t walker, ::std::uint32_t &out) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_status(*this, walker, out);
}

::std::uint32_t Walk::stats(::ZoptWalkStats &out) const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_stats(*this, out);
}

::std::uint32_t Walk::abandon() const noexcept {
  return zopt$cxxbridge1$205$Walk$cxx_walk_abandon(*this);
}
} // namespace zopt

extern "C" {
::zopt::QueryCache *cxxbridge1$box$zopt$QueryCache$alloc() noexcept;
void cxxbridge1$box$zopt$QueryCache$dealloc(::zopt::QueryCache *) noexcept;
void cxxbridge1$box$zopt$QueryCache$drop(::rust::Box<::zopt::QueryCache> *ptr) noexcept;

::zopt::Crowd *cxxbridge1$box$zopt$Crowd$alloc() noexcept;
void cxxbridge1$box$zopt$Crowd$dealloc(::zopt::Crowd *) noexcept;
void cxxbridge1$box$zopt$Crowd$drop(::rust::Box<::zopt::Crowd> *ptr) noexcept;

::zopt::CrowdView *cxxbridge1$box$zopt$CrowdView$alloc() noexcept;
void cxxbridge1$box$zopt$CrowdView$dealloc(::zopt::CrowdView *) noexcept;
void cxxbridge1$box$zopt$CrowdView$drop(::rust::Box<::zopt::CrowdView> *ptr) noexcept;

::zopt::Events *cxxbridge1$box$zopt$Events$alloc() noexcept;
void cxxbridge1$box$zopt$Events$dealloc(::zopt::Events *) noexcept;
void cxxbridge1$box$zopt$Events$drop(::rust::Box<::zopt::Events> *ptr) noexcept;

::zopt::Graph *cxxbridge1$box$zopt$Graph$alloc() noexcept;
void cxxbridge1$box$zopt$Graph$dealloc(::zopt::Graph *) noexcept;
void cxxbridge1$box$zopt$Graph$drop(::rust::Box<::zopt::Graph> *ptr) noexcept;

::zopt::Manager *cxxbridge1$box$zopt$Manager$alloc() noexcept;
void cxxbridge1$box$zopt$Manager$dealloc(::zopt::Manager *) noexcept;
void cxxbridge1$box$zopt$Manager$drop(::rust::Box<::zopt::Manager> *ptr) noexcept;

::zopt::Navigation *cxxbridge1$box$zopt$Navigation$alloc() noexcept;
void cxxbridge1$box$zopt$Navigation$dealloc(::zopt::Navigation *) noexcept;
void cxxbridge1$box$zopt$Navigation$drop(::rust::Box<::zopt::Navigation> *ptr) noexcept;

::zopt::Recording *cxxbridge1$box$zopt$Recording$alloc() noexcept;
void cxxbridge1$box$zopt$Recording$dealloc(::zopt::Recording *) noexcept;
void cxxbridge1$box$zopt$Recording$drop(::rust::Box<::zopt::Recording> *ptr) noexcept;

::zopt::Registry *cxxbridge1$box$zopt$Registry$alloc() noexcept;
void cxxbridge1$box$zopt$Registry$dealloc(::zopt::Registry *) noexcept;
void cxxbridge1$box$zopt$Registry$drop(::rust::Box<::zopt::Registry> *ptr) noexcept;

::zopt::StreamDecoder *cxxbridge1$box$zopt$StreamDecoder$alloc() noexcept;
void cxxbridge1$box$zopt$StreamDecoder$dealloc(::zopt::StreamDecoder *) noexcept;
void cxxbridge1$box$zopt$StreamDecoder$drop(::rust::Box<::zopt::StreamDecoder> *ptr) noexcept;

::zopt::UroGovernor *cxxbridge1$box$zopt$UroGovernor$alloc() noexcept;
void cxxbridge1$box$zopt$UroGovernor$dealloc(::zopt::UroGovernor *) noexcept;
void cxxbridge1$box$zopt$UroGovernor$drop(::rust::Box<::zopt::UroGovernor> *ptr) noexcept;

::zopt::Walk *cxxbridge1$box$zopt$Walk$alloc() noexcept;
void cxxbridge1$box$zopt$Walk$dealloc(::zopt::Walk *) noexcept;
void cxxbridge1$box$zopt$Walk$drop(::rust::Box<::zopt::Walk> *ptr) noexcept;
} // extern "C"

namespace rust {
inline namespace cxxbridge1 {
template <>
::zopt::QueryCache *Box<::zopt::QueryCache>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$QueryCache$alloc();
}
template <>
void Box<::zopt::QueryCache>::allocation::dealloc(::zopt::QueryCache *ptr) noexcept {
  cxxbridge1$box$zopt$QueryCache$dealloc(ptr);
}
template <>
void Box<::zopt::QueryCache>::drop() noexcept {
  cxxbridge1$box$zopt$QueryCache$drop(this);
}
template <>
::zopt::Crowd *Box<::zopt::Crowd>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$Crowd$alloc();
}
template <>
void Box<::zopt::Crowd>::allocation::dealloc(::zopt::Crowd *ptr) noexcept {
  cxxbridge1$box$zopt$Crowd$dealloc(ptr);
}
template <>
void Box<::zopt::Crowd>::drop() noexcept {
  cxxbridge1$box$zopt$Crowd$drop(this);
}
template <>
::zopt::CrowdView *Box<::zopt::CrowdView>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$CrowdView$alloc();
}
template <>
void Box<::zopt::CrowdView>::allocation::dealloc(::zopt::CrowdView *ptr) noexcept {
  cxxbridge1$box$zopt$CrowdView$dealloc(ptr);
}
template <>
void Box<::zopt::CrowdView>::drop() noexcept {
  cxxbridge1$box$zopt$CrowdView$drop(this);
}
template <>
::zopt::Events *Box<::zopt::Events>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$Events$alloc();
}
template <>
void Box<::zopt::Events>::allocation::dealloc(::zopt::Events *ptr) noexcept {
  cxxbridge1$box$zopt$Events$dealloc(ptr);
}
template <>
void Box<::zopt::Events>::drop() noexcept {
  cxxbridge1$box$zopt$Events$drop(this);
}
template <>
::zopt::Graph *Box<::zopt::Graph>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$Graph$alloc();
}
template <>
void Box<::zopt::Graph>::allocation::dealloc(::zopt::Graph *ptr) noexcept {
  cxxbridge1$box$zopt$Graph$dealloc(ptr);
}
template <>
void Box<::zopt::Graph>::drop() noexcept {
  cxxbridge1$box$zopt$Graph$drop(this);
}
template <>
::zopt::Manager *Box<::zopt::Manager>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$Manager$alloc();
}
template <>
void Box<::zopt::Manager>::allocation::dealloc(::zopt::Manager *ptr) noexcept {
  cxxbridge1$box$zopt$Manager$dealloc(ptr);
}
template <>
void Box<::zopt::Manager>::drop() noexcept {
  cxxbridge1$box$zopt$Manager$drop(this);
}
template <>
::zopt::Navigation *Box<::zopt::Navigation>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$Navigation$alloc();
}
template <>
void Box<::zopt::Navigation>::allocation::dealloc(::zopt::Navigation *ptr) noexcept {
  cxxbridge1$box$zopt$Navigation$dealloc(ptr);
}
template <>
void Box<::zopt::Navigation>::drop() noexcept {
  cxxbridge1$box$zopt$Navigation$drop(this);
}
template <>
::zopt::Recording *Box<::zopt::Recording>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$Recording$alloc();
}
template <>
void Box<::zopt::Recording>::allocation::dealloc(::zopt::Recording *ptr) noexcept {
  cxxbridge1$box$zopt$Recording$dealloc(ptr);
}
template <>
void Box<::zopt::Recording>::drop() noexcept {
  cxxbridge1$box$zopt$Recording$drop(this);
}
template <>
::zopt::Registry *Box<::zopt::Registry>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$Registry$alloc();
}
template <>
void Box<::zopt::Registry>::allocation::dealloc(::zopt::Registry *ptr) noexcept {
  cxxbridge1$box$zopt$Registry$dealloc(ptr);
}
template <>
void Box<::zopt::Registry>::drop() noexcept {
  cxxbridge1$box$zopt$Registry$drop(this);
}
template <>
::zopt::StreamDecoder *Box<::zopt::StreamDecoder>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$StreamDecoder$alloc();
}
template <>
void Box<::zopt::StreamDecoder>::allocation::dealloc(::zopt::StreamDecoder *ptr) noexcept {
  cxxbridge1$box$zopt$StreamDecoder$dealloc(ptr);
}
template <>
void Box<::zopt::StreamDecoder>::drop() noexcept {
  cxxbridge1$box$zopt$StreamDecoder$drop(this);
}
template <>
::zopt::UroGovernor *Box<::zopt::UroGovernor>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$UroGovernor$alloc();
}
template <>
void Box<::zopt::UroGovernor>::allocation::dealloc(::zopt::UroGovernor *ptr) noexcept {
  cxxbridge1$box$zopt$UroGovernor$dealloc(ptr);
}
template <>
void Box<::zopt::UroGovernor>::drop() noexcept {
  cxxbridge1$box$zopt$UroGovernor$drop(this);
}
template <>
::zopt::Walk *Box<::zopt::Walk>::allocation::alloc() noexcept {
  return cxxbridge1$box$zopt$Walk$alloc();
}
template <>
void Box<::zopt::Walk>::allocation::dealloc(::zopt::Walk *ptr) noexcept {
  cxxbridge1$box$zopt$Walk$dealloc(ptr);
}
template <>
void Box<::zopt::Walk>::drop() noexcept {
  cxxbridge1$box$zopt$Walk$drop(this);
}
} // namespace cxxbridge1
} // namespace rust
