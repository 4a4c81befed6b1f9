#include <peers/beyond_jobs.h>
#include <rows/add.h>
#include <rows/segments.h>

#include <impulse/argsort.h>
#include <impulse/histogram.h>
#include <impulse/merge.h>
#include <impulse/partial_sort.h>
#include <impulse/rotate.h>
#include <impulse/run_length.h>
#include <impulse/segmented_reduce.h>
#include <impulse/segmented_scan.h>

#include <numeric>

namespace bench {
namespace {

template <class Prepare>
void add_beyond(const std::string& subject, Prepare prepare) {
  add_modes<mode::par>("algorithms", subject.c_str(), {10, 16, 20, 24, 28}, prepare);
}

void add_histogram(const char* subject, shape values, int bins) {
  add_beyond(subject, [=](trial& row) {
    const job::histogram on{row.input<u32>(values), row.output<int>(),
                            static_cast<int>(std::min<index>(bins, row.count()))};
    row.against(on);
    return [=](auto policy, index count) {
      impulse::histogram(policy, on.input, on.input + count, on.counts, on.counts + on.bins, 0, 1 << 16);
    };
  });
}

template <class Job, class Call>
void add_segmented(const std::string& subject, segment_mix lengths, Call call) {
  add_beyond(subject + "/" + lengths.name, [=](trial& row) {
    const std::vector<int> ends = lengths.offsets(row.count());
    const Job on{
        {row.input<u32>(shape::uniform), on_device(row, ends), static_cast<int>(ends.size() - 1), row.output<u32>()}};
    row.against(on);
    return [=](auto policy, index count) {
      call(policy, on.input, on.input + count, on.offsets, on.offsets + on.count + 1, on.output);
    };
  });
}

auto encode(trial& row) {
  const job::run_length_encode on{row.input<u32>(shape::runs), row.output<u32>(), row.output<int>()};
  row.against(on);
  return [=](auto policy, index count) {
    return impulse::run_length_encode(policy, on.input, on.input + count, on.values, on.lengths).first - on.values;
  };
}

auto decode(trial& row) {
  std::vector<int> lengths = segment_mixes[0].offsets(row.count());
  std::adjacent_difference(lengths.begin(), lengths.end(), lengths.begin());
  const job::run_length_decode on{row.input<u32>(shape::uniform), on_device(row, lengths),
                                  static_cast<int>(lengths.size()), row.output<u32>()};
  row.against(on);
  return [=](auto policy, index count) {
    impulse::run_length_decode(policy, on.values, on.values + on.runs, on.lengths, on.output, on.output + count);
  };
}

auto argsort(trial& row) {
  const job::argsort on{row.input<u32>(shape::uniform), row.output<u32>()};
  row.against(on);
  return [=](auto policy, index count) { impulse::argsort(policy, on.keys, on.keys + count, on.positions); };
}

/// `call(policy, first, middle, last)` on two rising halves, or on uniform data. Only `[from, to)` of the result is
/// specified, and so checked, where `checked(middle, count)` gives those two.
template <class Job, class Call, class Checked>
void add_around(const char* subject, shape halves, index share, Call call, Checked checked) {
  add_beyond(subject, [=](trial& row) {
    const Job on{{row.scratch<u32>(row.count()), row.count() / share}};
    const auto bytes = [](index count) { return static_cast<std::size_t>(count) * sizeof(u32); };
    const auto restore = [=, head = row.input<u32>(halves), tail = row.input<u32>(halves), count = row.count()] {
      platform::copy(on.data, head, bytes(on.middle));
      platform::copy(on.data + on.middle, tail, bytes(count - on.middle));
    };
    row.watch(restore, [=, range = checked(on.middle, row.count())] {
      std::vector<u64> words(static_cast<std::size_t>(range.second - range.first + 1) / 2);
      platform::copy(words.data(), on.data + range.first, bytes(range.second - range.first));
      return digest_on_host(words.data(), std::ssize(words));
    });
    row.against(on);
    return [=](auto policy, index count) { call(policy, on.data, on.data + on.middle, on.data + count); };
  });
}

using bounds = std::pair<index, index>;

const registration beyond([] {
  add_histogram("histogram/256", shape::sixteen_bits, 256);
  add_histogram("histogram/64K", shape::sixteen_bits, 1 << 16);
  add_beyond("run_length_encode", encode);
  add_beyond("run_length_decode", decode);
  add_beyond("argsort", argsort);
  for (const segment_mix lengths : segment_mixes) {
    add_segmented<job::segmented_reduce>("segmented_reduce", lengths,
                                         [](auto... all) { impulse::segmented_reduce(all...); });
    add_segmented<job::segmented_scan>("segmented_scan", lengths,
                                       [](auto... all) { impulse::segmented_inclusive_scan(all...); });
  }
  add_around<job::nth_element>(
      "nth_element", shape::uniform, 3, [](auto... all) { impulse::nth_element(all...); },
      [](index middle, index /*count*/) { return bounds(middle, middle + 1); });
  add_around<job::partial_sort>(
      "partial_sort", shape::uniform, 128, [](auto... all) { impulse::partial_sort(all...); },
      [](index middle, index /*count*/) { return bounds(0, middle); });
  add_around<job::inplace_merge>(
      "inplace_merge", shape::rising, 2, [](auto... all) { impulse::inplace_merge(all...); },
      [](index /*middle*/, index count) { return bounds(0, count); });
  add_around<job::shift_left>(
      "shift_left", shape::uniform, 128,
      [](auto policy, u32* first, u32* middle, u32* last) { impulse::shift_left(policy, first, last, middle - first); },
      [](index middle, index count) { return bounds(0, count - middle); });
  add_around<job::shift_right>(
      "shift_right", shape::uniform, 128,
      [](auto policy, u32* first, u32* middle, u32* last) {
        impulse::shift_right(policy, first, last, middle - first);
      },
      [](index middle, index count) { return bounds(middle, count); });
});

}  // namespace
}  // namespace bench
