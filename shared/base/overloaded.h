// Joins lambdas into one visitor for std::visit.
#pragma once

namespace race2048 {

template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};

template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace race2048
