async def test_every_encounter_of_the_browser_tests_gets_the_same_dice(server):
    told = []
    for _ in range(2):
        gm = await server.join(server.create("ford"))
        await gm.command("start")
        told.append([event["text"] for event in gm.events if event["kind"] == "roll"])
    assert told[0] == told[1] and len(told[0]) > 5
