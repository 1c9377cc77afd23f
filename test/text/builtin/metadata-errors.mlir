// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in file metadata and in the attributes that name its blobs.

// expected-error @+1 {{expected 'dialect_resources' or 'external_resources'}}
{-# resources: {} #-}

// -----
// expected-error @+1 {{expected ':' after the name}}
{-# dialect_resources {} #-}

// -----
// expected-error @+1 {{expected '{' to start the resources}}
{-# dialect_resources: [] #-}

// -----
// expected-error @+1 {{expected ',' or '#-}' in the metadata}}
{-# dialect_resources: {} external_resources: {} #-}

// -----
// expected-error @+1 {{expected the name of the owner of some resources}}
{-# dialect_resources: {"builtin": {}} #-}

// -----
// expected-error @+1 {{the dialect 'func' has no resources}}
{-# dialect_resources: {func: {}} #-}

// -----
// expected-error @+1 {{expected the key of a resource}}
{-# dialect_resources: {builtin: {1: "0x01000000"}} #-}

// -----
// expected-error @+1 {{expected ':' after the key}}
{-# dialect_resources: {builtin: {k = "0x01000000"}} #-}

// -----
// expected-error @+1 {{expected a string of "0x" and two hexadecimal digits}}
{-# dialect_resources: {builtin: {k: true}} #-}

// -----
// expected-error @+1 {{a blob must start with four bytes that give its alignment}}
{-# dialect_resources: {builtin: {k: "0x0100"}} #-}

// -----
// expected-error @+1 {{the alignment of a blob must be a power of two, not 3}}
{-# dialect_resources: {builtin: {k: "0x03000000"}} #-}

// -----
// expected-error @+1 {{expected the value of a resource: a string, 'true' or 'false'}}
{-# external_resources: {tool: {k: 1}} #-}

// -----
// expected-error @+1 {{expected ',' or '}' in the resources}}
{-# external_resources: {tool: {k: true j: true}} #-}

// -----
// expected-error @+1 {{a resource needs a vector, tensor or memref type, not 'i8'}}
"t.op"() {a = dense_resource<k> : i8} : () -> ()
