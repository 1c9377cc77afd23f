// RUN: weft-opt --split-input-file --verify-diagnostics %s

%a = ub.poison : i8
// expected-error @+1 {{works element by element, so its results are shaped exactly if an operand is}}
%b = arith.extsi %a : i8 to vector<2xi16>
// -----
%a = ub.poison : vector<2xi8>
// expected-error @+1 {{works element by element, but vector<2xi8> and vector<3xi16> differ in kind or shape}}
%b = arith.extsi %a : vector<2xi8> to vector<3xi16>
