// These tests write to the graph at BOLT_URL, and can run there once.
'use strict';

const assert = require('node:assert/strict');
const { after, it } = require('node:test');
const neo4j = require('neo4j-driver');

const { BOLT_URL: url, BOLT_USER: user = '', BOLT_PASSWORD: password = '' } = process.env;
assert(url, 'Set BOLT_URL to a server whose graph may be changed');

const driver = neo4j.driver(url.replace('bolt', 'neo4j'), neo4j.auth.basic(user, password));
after(() => driver.close());

/** @param {string} query */
async function one(query, parameters = {}) {
  return (await driver.executeQuery(query, parameters)).records[0].get(0);
}

it('sends values, and gets them back in a path', async () => {
  const values = {
    large: neo4j.int('9007199254740993'),
    list: ['é😀', 0.5, true],
    day: new neo4j.Date(neo4j.int(1960), neo4j.int(1), neo4j.int(2)),
  };
  const path = await one('CREATE p = (:Js:Part $values)-[:FITS]->() RETURN p', { values });
  assert.deepEqual(path.start.labels, ['Js', 'Part']);
  assert.deepEqual(path.start.properties, values);
  assert.equal(path.segments[0].relationship.endNodeElementId, path.end.elementId);
});

it('runs a transaction again after a conflict', async () => {
  const increase = 'MATCH (c:JsCounter) SET c.n = c.n + 1 RETURN c.n';
  await one('CREATE (c:JsCounter {n: 0}) RETURN c');
  const session = driver.session();
  let attempts = 0;
  await session.executeWrite(async (transaction) => {
    await transaction.run(increase);
    if (++attempts === 1) await one(increase);
  });
  await session.close();
  assert.deepEqual([attempts, (await one(increase)).toNumber()], [2, 3]);
});

it('fails with a code, stores nothing, and goes on', async () => {
  await assert.rejects(one('RETURN x'), { code: 'Neo.ClientError.Statement.SyntaxError' });
  await assert.rejects(one('UNWIND [1, 0] AS n CREATE (:JsLost {n: 1 / n})'), {
    code: 'Neo.ClientError.Statement.ArithmeticError',
  });
  await assert.rejects(driver.executeQuery('MATCH (n) RETURN n', {}, { database: 'nowhere' }), {
    code: 'Neo.ClientError.Database.DatabaseNotFound',
  });
  assert.equal((await one('MATCH (n:JsLost) RETURN count(n)')).toNumber(), 0);
});

it('refuses a wrong password', async () => {
  const stranger = neo4j.driver(url, neo4j.auth.basic(user, 'wrong'));
  await assert.rejects(stranger.getServerInfo(), { code: 'Neo.ClientError.Security.Unauthorized' });
  await stranger.close();
});
