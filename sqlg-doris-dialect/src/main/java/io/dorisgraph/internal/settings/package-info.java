/**
 * The settings that say where a database is, and how much memory and how many connections it may
 * use.
 */
@NullMarked
package io.dorisgraph.internal.settings;

import org.jspecify.annotations.NullMarked;
