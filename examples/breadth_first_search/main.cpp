// Finds how far each vertex of a graph is from the first. One level of the search is a plan, launched until the
// frontier is empty. The frontier grows and shrinks by orders of magnitude, and a launch costs what its level holds,
// not what it might have held.
#include <impulse/buffer.h>
#include <impulse/copy.h>
#include <impulse/deferred.h>
#include <impulse/device_vector.h>
#include <impulse/for_each.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/plan.h>
#include <impulse/reduce.h>
#include <impulse/scan.h>
#include <impulse/sort.h>
#include <impulse/transform.h>

#include <cstdlib>
#include <iostream>
#include <queue>
#include <random>
#include <vector>

namespace {

constexpr int vertices = 20'000;
constexpr int unreached = -1;

using policy_type = impulse::par_nosync_t;
using impulse::raw_pointer_cast;

/// The edges of vertex `v` lead to `targets[first_edges[v]]` and on, up to those of `v + 1`.
template <template <class...> class Vector>
struct graph {
  Vector<int> first_edges;
  Vector<int> targets;
};

/// Most vertices have a few edges, some have none, and one in a thousand has hundreds.
graph<std::vector> random_graph() {
  std::mt19937 random(1);
  graph<std::vector> made{{0}, {}};
  for (int vertex = 0; vertex < vertices; ++vertex) {
    const auto degree = vertex == 0 ? 3 : random() % (vertex % 1000 == 0 ? 500 : 6);
    for (unsigned edge = 0; edge < degree; ++edge) made.targets.push_back(static_cast<int>(random() % vertices));
    made.first_edges.push_back(static_cast<int>(made.targets.size()));
  }
  return made;
}

struct degree_of {
  const int* first_edges;

  IMPULSE_HOST_DEVICE int operator()(int vertex) const { return first_edges[vertex + 1] - first_edges[vertex]; }
};

/// Where the n-th edge out of the frontier leads. With a thread for each edge, a hub holds up no one.
template <class CountView>
struct follow_edge {
  const int* first_edges;
  const int* targets;
  const int* frontier;
  const int* edges_before;
  CountView frontier_size;

  IMPULSE_HOST_DEVICE int operator()(int edge) const {
    std::ptrdiff_t owner = 0;
    for (std::ptrdiff_t beyond = *frontier_size; beyond - owner > 1;) {
      const std::ptrdiff_t middle = (owner + beyond) / 2;
      (edges_before[middle] <= edge ? owner : beyond) = middle;
    }
    return targets[first_edges[frontier[owner]] + edge - edges_before[owner]];
  }
};

struct is_unreached {
  const int* depths;

  IMPULSE_HOST_DEVICE bool operator()(int vertex) const { return depths[vertex] == unreached; }
};

template <class DepthView>
struct mark {
  int* depths;
  DepthView depth;

  IMPULSE_HOST_DEVICE void operator()(int vertex) const { depths[vertex] = *depth; }
};

/// All that one level hands to the next. It starts with vertex 0 as the frontier.
struct search_state {
  impulse::device_vector<int> depths = impulse::device_vector<int>(vertices, unreached);
  impulse::device_vector<int> frontier = impulse::device_vector<int>(vertices, 0);
  impulse::device_vector<std::ptrdiff_t> frontier_size{1};
  impulse::device_vector<int> depth{0};
};

/// Marks the frontier with its depth and replaces it with the next one, whose size it returns.
auto advance(policy_type policy, const graph<impulse::device_vector>& network, search_state& state) {
  const int* const first_edges = raw_pointer_cast(network.first_edges.data());
  int* const depths = raw_pointer_cast(state.depths.data());
  const auto frontier = state.frontier.begin();
  const std::size_t most_edges = network.targets.size();

  const auto size = impulse::at_most(policy, impulse::load(policy, state.frontier_size.begin()), vertices);
  const auto depth = impulse::load(policy, state.depth.begin());
  impulse::for_each_n(policy, frontier, size, mark<decltype(depth.view())>{depths, depth.view()});

  // Number the edges that leave the frontier, and follow each.
  impulse::buffer<int> edges_before(policy, vertices), neighbours(policy, most_edges), found(policy, most_edges);
  const auto degrees_end =
      impulse::transform(policy, frontier, frontier + size, edges_before.begin(), degree_of{first_edges});
  const auto edges = impulse::at_most(policy, impulse::reduce(policy, edges_before.begin(), degrees_end), most_edges);
  impulse::exclusive_scan(policy, edges_before.begin(), degrees_end, edges_before.begin());
  const follow_edge<decltype(size.view())> follow{first_edges, raw_pointer_cast(network.targets.data()),
                                                  raw_pointer_cast(state.frontier.data()),
                                                  raw_pointer_cast(edges_before.data()), size.view()};
  const impulse::counting_iterator<int> numbers(0);
  const auto neighbours_end = impulse::transform(policy, numbers, numbers + edges, neighbours.begin(), follow);

  // Keep the new vertices, each once.
  const auto found_end =
      impulse::copy_if(policy, neighbours.begin(), neighbours_end, found.begin(), is_unreached{depths});
  impulse::sort(policy, found.begin(), found_end);
  const auto next_size = impulse::reduce_by_key(policy, found.begin(), found_end, impulse::make_constant_iterator(1),
                                                frontier, impulse::make_discard_iterator())
                             .first -
                         frontier;

  impulse::store(policy, impulse::eval(policy, impulse::plus<int>{}, depth, 1), state.depth.begin());
  impulse::store(policy, next_size, state.frontier_size.begin());
  return next_size;
}

std::vector<int> serial_search(const graph<std::vector>& network) {
  std::vector<int> all_depths(vertices, unreached);
  int* const depths = all_depths.data();
  const int* const first_edges = network.first_edges.data();
  depths[0] = 0;
  for (std::queue<int> waiting({0}); !waiting.empty(); waiting.pop()) {
    const int vertex = waiting.front();
    for (int edge = first_edges[vertex]; edge < first_edges[vertex + 1]; ++edge) {
      const int target = network.targets[static_cast<std::size_t>(edge)];
      if (depths[target] != unreached) continue;
      depths[target] = depths[vertex] + 1;
      waiting.push(target);
    }
  }
  return all_depths;
}

}  // namespace

int main() try {
  const graph<std::vector> network = random_graph();
  const graph<impulse::device_vector> on_device{network.first_edges, network.targets};
  search_state state;

  const impulse::stream stream;
  auto level = impulse::compile(impulse::par_nosync.on(stream),
                                [&](policy_type policy) { return advance(policy, on_device, state); });
  std::cout << "Vertices at each depth:";
  for (std::ptrdiff_t size = 1; size > 0; size = level.launch().get()) std::cout << ' ' << size;
  std::cout << '\n';

  std::vector<int> depths(vertices);
  impulse::copy(state.depths.begin(), state.depths.end(), depths.begin());
  if (depths != serial_search(network)) throw std::logic_error("the plan and the serial search disagree");
  std::cout << "The serial version agrees.\n";
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "breadth_first_search: " << error.what() << '\n';
  return EXIT_FAILURE;
}
