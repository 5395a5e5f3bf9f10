-- An admin's own words about a member have a column of their own, so that erasing the member can blank it.
ALTER TABLE journal ADD COLUMN reason TEXT NOT NULL DEFAULT '';

-- Earlier formats wrote a reason only as "granted 1,000 chips: reason" or "took 1,000 chips: reason".
UPDATE journal
SET reason = substr(deed, instr(deed, ': ') + 2), deed = substr(deed, 1, instr(deed, ': ') - 1)
WHERE deed GLOB 'granted * chips: *' OR deed GLOB 'took * chips: *';
