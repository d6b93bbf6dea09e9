// Each kind of atomic, on a cell that only this thread uses.
#define UPDATE(call) put(call), put(*cell)
#define OLD_STYLE(T, SPACE, place, atomic) { \
    volatile SPACE T *cell = (SPACE T *)(place); \
    *cell = x; \
    UPDATE(atomic##_add(cell, y)), UPDATE(atomic##_sub(cell, 3)), UPDATE(atomic##_inc(cell)); \
    UPDATE(atomic##_min(cell, (T)-5)), UPDATE(atomic##_xchg(cell, x)), UPDATE(atomic##_max(cell, y)); \
    UPDATE(atomic##_dec(cell)), UPDATE(atomic##_and(cell, x)), UPDATE(atomic##_or(cell, 6)); \
    UPDATE(atomic##_xor(cell, y)), UPDATE(atomic##_cmpxchg(cell, id & 1 ? *cell : 3, 77)); \
  }
local ulong cells[4];
OLD_STYLE(int, global, scratch, atomic)
OLD_STYLE(uint, local, &cells[get_local_id(0)], atom)
OLD_STYLE(long, local, &cells[get_local_id(0)], atom)
OLD_STYLE(ulong, global, scratch, atom)

#define NEW_STYLE(T) { \
    volatile global atomic_##T *object = (global atomic_##T *)scratch; \
    volatile global T *cell = (global T *)scratch; \
    atomic_init(object, x); \
    UPDATE(atomic_fetch_add(object, (T)y)), UPDATE(atomic_fetch_min(object, (T)-5)); \
    UPDATE(atomic_fetch_max_explicit(object, y, memory_order_relaxed)), UPDATE(atomic_exchange(object, x)); \
    atomic_store_explicit(object, y, id & 1 ? memory_order_release : memory_order_relaxed); \
    put(atomic_load_explicit(object, memory_order_seq_cst, memory_scope_work_group)); \
    T expected = id & 1 ? y : 3; \
    UPDATE(atomic_compare_exchange_strong(object, &expected, 8)), put(expected); \
    while (!atomic_compare_exchange_weak(object, &expected, expected + 1)) {} \
    put(atomic_load(object)); \
  }
NEW_STYLE(int)
NEW_STYLE(ulong)

global atomic_float *real = (global atomic_float *)scratch;
float guess = id;
atomic_store(real, 2.0f);
put(atomic_compare_exchange_strong(real, &guess, 9.0f)), put(guess), put(atomic_exchange(real, 4.0f));
put(atomic_xchg((global float *)scratch, 5.0f));

global atomic_flag *flag = (global atomic_flag *)scratch;
atomic_flag_clear(flag);
put(atomic_flag_test_and_set(flag)), put(atomic_flag_test_and_set_explicit(flag, memory_order_acquire));

// These become instructions of LLVM, not calls.
__atomic_store_n((global uint *)scratch, x, __ATOMIC_RELEASE);
put(__atomic_load_n((global uint *)scratch, __ATOMIC_ACQUIRE));
