// Random chains over other types than the catalogue's, with guard zones around every array and all scratch.
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/reduce.h>
#include <impulse/scan.h>
#include <impulse/sort.h>
#include <impulse/transform.h>

#include <support/chains.h>

#include <deque>
#include <numeric>

namespace support {
namespace {

/// Gives each call a block of its own, and keeps them all until the end.
class guarded_scratch {
 public:
  void* allocate(auto /*stream*/, std::size_t bytes, std::size_t /*alignment*/) {
    return blocks_.emplace_back(static_cast<index>(bytes)).raw();
  }
  void deallocate(auto /*stream*/, void* /*pointer*/, std::size_t /*bytes*/, std::size_t /*alignment*/) {}

  [[nodiscard]] bool intact() const {
    return std::all_of(blocks_.begin(), blocks_.end(),
                       [](const auto& block) { return block.holds(block.read()).fault.empty(); });
  }

 private:
  std::deque<guarded<std::uint8_t>> blocks_;
};

/// Wraps around, so that `std::` and a parallel fold agree on every type.
struct add {
  template <class T>
  IMPULSE_HOST_DEVICE T operator()(const T& a, const T& b) const {
    return static_cast<T>(a + b);
  }
};

template <class T>
struct below {
  T limit;
  IMPULSE_HOST_DEVICE bool operator()(const T& element) const { return element < limit; }
};

enum class step { sort, scan_in_place, scan, twice, select };

template <class T>
class typed_chain {
 public:
  explicit typed_chain(chance& dice) : length_(dice.length(many / 8)), input_(random_bits<T>(length_, dice.bits())) {
    expected_.push_back(input_);
    arrays_.emplace_back(length_, dice.below(17));
    for (int links = 1 + dice.below(5); links > 0; --links) {
      steps_.push_back({static_cast<step>(dice.below(5)), {random_bits<T>(1, dice.bits()).front()}});
      const auto [kind, keep] = steps_.back();
      if (kind >= step::scan) {
        expected_.emplace_back();
        arrays_.emplace_back(length_, dice.below(17));
      }
      std::vector<T>& to = expected_.back();
      const std::vector<T>& from = *(expected_.end() - (kind >= step::scan ? 2 : 1));
      if (kind == step::sort) std::stable_sort(to.begin(), to.end());
      if (kind == step::scan_in_place) std::partial_sum(to.begin(), to.end(), to.begin(), add{});
      if (kind == step::scan) std::partial_sum(from.begin(), from.end(), std::back_inserter(to), add{});
      if (kind == step::twice) to = mapped(from, [](const T& element) { return add{}(element, element); });
      if (kind == step::select) std::copy_if(from.begin(), from.end(), std::back_inserter(to), keep);
    }
  }

  void fill() const {
    for (const guarded<T>& array : arrays_) array.assign(&array == &arrays_.front() ? input_ : std::vector<T>{});
  }

  /// Returns the sum of the last array.
  template <class Policy>
  auto run(const Policy& policy) const {
    auto array = arrays_.begin();
    auto count = impulse::at_most(policy, length_, length_ + 5000);
    for (const auto& [kind, keep] : steps_) {
      const auto from = array->begin();
      const auto to = (kind >= step::scan ? ++array : array)->begin();
      if (kind == step::sort) {
        impulse::sort(policy, from, from + count);
      } else if (kind == step::twice) {
        impulse::transform(policy, from, from + count, from, to, add{});
      } else if (kind == step::select) {
        count = impulse::copy_if(policy, from, from + count, to, keep) - to;
      } else {
        impulse::inclusive_scan(policy, from, from + count, to, add{});
      }
    }
    return impulse::reduce(policy, array->begin(), array->begin() + count, T{}, add{});
  }

  [[nodiscard]] verdict agrees(const T& sum) const {
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
      if (const verdict held = arrays_[i].holds(expected_[i]); !held)
        return {"in array " + std::to_string(i) + ", " + held.fault};
    }
    const T right = std::accumulate(expected_.back().begin(), expected_.back().end(), T{}, add{});
    return {std::bit_cast<bytes>(sum) == std::bit_cast<bytes>(right) ? "" : "the sum is wrong"};
  }

 private:
  using bytes = std::array<unsigned char, sizeof(T)>;

  struct link {
    step kind;
    below<T> keep;
  };

  index length_;
  std::vector<T> input_;
  std::vector<link> steps_;
  std::deque<guarded<T>> arrays_;
  std::vector<std::vector<T>> expected_;
};

template <class T>
void check_chain(chance& dice) {
  const typed_chain<T> chain(dice);
  guarded_scratch scratch;
  const auto queued = impulse::par_nosync.with(scratch);
  const int way = dice.below(3);
  CAPTURE(sizeof(T), way);
  chain.fill();
  if (way == 0) {
    REQUIRE(chain.agrees(chain.run(impulse::par.with(scratch))));
  } else if (way == 1) {
    REQUIRE(chain.agrees(chain.run(queued).get()));
  } else {
    auto plan = impulse::compile(queued, [&](const auto& recorder) { return chain.run(recorder); });
    REQUIRE(chain.agrees(plan.launch().get()));
    chain.fill();
    REQUIRE(chain.agrees(plan.launch().get()));
  }
  REQUIRE(scratch.intact());
}

}  // namespace

TEST_CASE("random chains over other types agree with std::, and stay within their scratch", "[chains]") {
  for_each_chain(many < 200'000 ? 100 : 500, [](chance& dice) {
    constexpr std::array checks{check_chain<std::uint8_t>, check_chain<three_bytes>, check_chain<std::uint64_t>};
    checks[static_cast<std::size_t>(dice.below(3))](dice);
  });
}

}  // namespace support
