"""Small words, the snapshot, events and the connection."""

from blockwright.core.narration.zh.glossary import pairs

_SMALL_WORDS = {
    "word": """
        north 北  northeast 东北  east 东  southeast 东南  south 南  southwest 西南  west 西
        northwest 西北  queued 排队中  running 进行中  paused 已暂停  done 完成  partial 部分完成
        blocked 受阻  cancelled 已取消  skipped 跳过  interrupted 中断  noop 无需动作  morning 上午
        noon 正午  afternoon 下午  dusk 黄昏  night 夜晚  dawn 黎明  clear 晴  rain 雨  thunder 雷雨
        overworld 主世界  the_nether 下界  the_end 末地  creative 创造  adventure 冒险
        spectator 旁观  home 家  bed 床  chest 箱子  workstation 工作方块  farm 农场  mine 矿井
        portal 传送门  site 工地  danger 危险区  landmark 地标  met 已达成  next 当前  later 稍后
    """,
    "motion": """
        standing 站着  walking 走着  running 跑着  swimming 游着  surfacing 上浮  falling 下坠
    """,
    "slot": "head 头部  chest 胸部  legs 腿部  feet 脚部  hand 主手  offhand 副手",
    "verb": """
        goto 前往  find 寻找  wait 等待  collect 采集  build 建造  tunnel 挖通道  excavate 挖空
        goto_player 找玩家  follow 跟随  pickup 捡起
        probe 探测  craft 合成  smelt 烧炼  take 取出  stow 存放  toss 丢弃  equip 装备  chat 说话
    """,
}

TEXT = {
    f"{group}.{word}": chinese
    for group, words in _SMALL_WORDS.items()
    for word, chinese in pairs(words).items()
} | {
    "join.sentences": "",
    "join.list": "、",
    "join.clauses": "；",
    "nothing": "无",
    "count": "{name:name}×{count}",
    "delta": "{name:name}{delta:+}",
    "total": "{name:name}{delta:+}（现有{total}）",
    "label": "{name:name}（{details:join}）",
    "label.name": "名为{name:quote}",
    "label.uses": "还能用{uses}次",
    "bearing.along": "{direction:word}{blocks}格",
    "bearing.up": "高{blocks}格",
    "bearing.down": "低{blocks}格",
    "bearing.here": "就在此处",
    "time.seconds": "{seconds:g}秒",
    "time.minutes": "{minutes}分{seconds:02}秒",
    "look.place": (
        "你在{biome:name}（{dimension:word}）的{at:cell}，正{motion:motion}，面朝{facing:word}。"
    ),
    "look.health": "生命{health}/20，饥饿值{food}/20。",
    "look.air": "氧气{air}/20。",
    "look.mode": "游戏模式：{mode:word}。",
    "look.sky": "现在是{daytime:word}，天气：{weather:word}。",
    "look.dark": "这里伸手不见五指。",
    "look.real_clock": "现实时间：{month:02}-{day:02} {time}。",
    "look.bag": "手持：{held}。背包：{items:counts}；空{free}格。",
    "look.bag_more": "手持：{held}。背包：{items:counts}，另有{more}种（见 mc_bag）；空{free}格。",
    "look.blocks": "看得见：{things}。",
    "look.entities": "附近：{things}。",
    "look.thing": "{name:thing}{at:cell} {offset:bearing}",
    "look.things": "{name:thing}×{count}，最近的在{at:cell} {offset:bearing}",
    "look.named": "名为{label:quote}的{name:thing}{at:cell} {offset:bearing}",
    "look.player": "玩家{player:player} {at:cell} {offset:bearing}",
    "look.drop": "掉落的{label:label}×{count} {at:cell} {offset:bearing}",
    "look.sign": "{at:cell}的告示牌写着{text:quote}",
    "look.container": "{at:cell}的{block:name}上次装有：{items:counts}{more}。",
    "look.furnace": (
        "{at:cell}的{block:name}上次有原料：{input:counts}；燃料：{fuel:counts}；成品："
        "{output:counts}。"
    ),
    "look.due": "{ticks:time}内烧好。",
    "look.unopened": "还没打开过：{places}。",
    "look.marks": "标记：{things}。",
    "look.mark": "{name:quote} {offset:bearing}",
    "look.danger": "你正在自己标记的危险区{name:quote}里。",
    "look.online": "在线：{players}。",
    "event.line": "[{now:clock}] {text}",
    "change.moved": "移动到{at:cell}（{offset:bearing}）。",
    "change.biome": "进入了{biome:name}。",
    "change.clear": "天放晴了。",
    "change.rain": "下雨了。",
    "change.thunder": "雷雨来了。",
    "change.food": "饥饿值降到{food}/20。",
    "change.hostile": "看见敌对生物：{entity:thing}，{offset:bearing}。",
    "change.bag": "背包：{changes:totals}。",
    "sky.dusk": "天黑了。",
    "sky.dawn": "天亮了。",
    "body.hurt": "损失{lost:g}点生命，还剩{health}/20。",
    "body.died": "你死在{at:cell}。随身物品掉在那里，5分钟后消失。",
    "body.death_cause": "服务器说{text:quote}",
    "body.respawned": "你现在位于{at:cell}（{dimension:word}）。",
    "body.near_mark": "那里相对标记{name:quote}：{offset:bearing}。",
    "body.death_site": "死亡地点：{offset:bearing}。",
    "body.drops_due": "距你死在{at:cell}已有5分钟；在加载着的地形里，掉落物过了这么久就会消失。",
    "chat.player": "玩家{player:player}说{text:quote}",
    "chat.server": "服务器消息：{text:quote}",
    "player.joined": "玩家{player:player}上线了。",
    "player.left": "玩家{player:player}下线了。",
    "furnace.due": "{at:cell}的{block:name}应该烧好了。",
    "restart.paused": (
        "Blockwright 重启过。这些任务已暂停，进度还在：{tasks:tasks}。"
        '用 mc_queue {{"action":"resume","task":N}} 继续。'
    ),
    "link.joined": "已进入世界，位于{at:cell}。",
    "link.lost": "连接已断开。",
    "link.not_yet": "还没有连上过。",
    "link.kicked": "服务器断开了连接：{reason:quote}",
    "link.transfer": "服务器要求转到{address:quote}，没有跟过去。",
    "link.online_mode": (
        "服务器要求微软账号（正版验证），Blockwright 无法使用。"
        "请在它的 server.properties 里设 online-mode=false。"
    ),
    "link.refused": "{address} 上没有服务在监听。请启动服务器，或检查端口。",
    "link.unresolved": "解析不了 {address} 的主机名，请检查拼写。",
    "link.timeout": "{address} 没有及时应答。",
    "link.closed": "与 {address} 的连接已关闭。",
    "link.garbled": "{address} 发来的不是 Minecraft 协议的数据：{detail:quote}",
    "link.version": (
        "{address} 运行的是别的游戏版本：{detail:quote}。Blockwright 用的是 {version}。"
    ),
    "link.shutdown": "Blockwright 正在关闭。",
    "status.offline": "不在世界中，正在重连。{why:note}",
    "status.joining": "还不在世界中：正在加入。",
    "status.respawning": "还不在世界中：正在等周围地形加载。",
    "status.in_world": "你是{player:player}，在世界{world:quote}中（Minecraft {version}）。",
    "status.in_sandbox": (
        "你是{player:player}，在内置沙盒而非真实服务器里："
        "世界{world:quote}（Minecraft {version}）。"
    ),
    "log.joined": "进入世界{world:quote}。",
    "log.called": "{tool:name} {arguments}",
    "log.replied": "答复：{text}",
    "log.fact": "{text}",
    "log.crafting": "正从合成格取{item:name}；已做出：{made:counts}。",
    "log.route": (
        "{at:cell}到{goal:cell}：{status}，{steps}步，{nodes}个节点；上一行之后另有{unlogged}次。"
    ),
    "log.bad_packet": "跳过了一个有问题的 {packet} 数据包：{reason}",
    "log.skill_raised": "技能抛出了异常：\n{trace}",
    "log.tool_raised": "{tool:name} 抛出了异常：\n{trace}",
    "timeline.accepted": "#{task} 已受理：{name}",
    "timeline.status": "#{task} {status:word}。",
}
