#pragma once

#include "core/solvers/algorithms/alpha_beta.hpp"
#include "core/solvers/algorithms/canonical.hpp"
#include "core/solvers/algorithms/minimax.hpp"
#include "core/solvers/algorithms/partition_search.hpp"
#include "core/solvers/algorithms/proof_number.hpp"
#include "core/solvers/algorithms/retrograde.hpp"
#include "core/solvers/algorithms/rule.hpp"

namespace gamesweep::algorithms {

template <DescribesItself... Each>
struct List {};

// The one list of algorithms. Each is bound to every game that it can solve.
using All = List<Minimax,          //
                 Memo,             //
                 AlphaBeta,        //
                 Pvs,              //
                 Mtdf,             //
                 ProofNumber,      //
                 Retrograde,       //
                 Canonical,        //
                 PartitionSearch,  //
                 Rule>;

}  // namespace gamesweep::algorithms
