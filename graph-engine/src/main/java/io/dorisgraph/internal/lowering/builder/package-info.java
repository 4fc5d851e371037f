/**
 * Traversers as rows of a relational plan, and the ways in which plans nest: subplans, branches,
 * aggregations and collections. It knows no kind of node.
 */
@NullMarked
package io.dorisgraph.internal.lowering.builder;

import org.jspecify.annotations.NullMarked;
